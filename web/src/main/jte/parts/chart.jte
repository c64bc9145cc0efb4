@import dev.headroom.web.view.Chart
@param Chart chart
@param String label
@param String id = null
<div class="chart" id="${id}" tabindex="0" role="group" aria-label="${label}. The arrow keys read it out." data-chart="${chart.json()}"></div>
