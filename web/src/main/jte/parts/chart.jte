@import dev.headroom.web.view.Chart
@param Chart chart
@param String label
@param String id = null
<div class="chart" id="${id}" tabindex="0" role="group" aria-label="${label}. The arrow keys read it out.${chart.moments().isEmpty() ? "" : " Enter picks a moment, and + zooms in."}" data-chart="${chart.json()}"></div>
