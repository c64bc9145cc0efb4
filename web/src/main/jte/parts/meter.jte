@import dev.headroom.web.view.Gauge
@param Gauge gauge
<span class="meter ${gauge.tone()}">
  <svg aria-hidden="true"><rect width="${Math.min(gauge.percent(), 100)}%" height="100%"></rect></svg>
  ${gauge.percent()}%
</span>
