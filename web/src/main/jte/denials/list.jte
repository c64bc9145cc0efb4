@import dev.headroom.web.view.Badge
@import dev.headroom.web.view.DenialsPage
@import dev.headroom.web.view.Show
@param DenialsPage page
<div class="card flush">
  <table>
    <thead><tr><th>State</th><th>Workload</th><th>Cause</th><th>Last seen</th><th class="number">Attempts</th></tr></thead>
    <tbody>
      @for(var storm : page.storms().stream().limit(DenialsPage.ROWS_SHOWN).toList())
        @template.denials.row(page.links(), Badge.of(storm), storm.workload(), storm.cause(), storm.end(), Show.number(storm.attempts(), storm.atLeast()))
      @endfor
      @for(var group : page.denials().items().stream().limit(DenialsPage.ROWS_SHOWN).toList())
        @template.denials.row(page.links(), Badge.of(group.status()), group.workload(), group.cause(), group.lastSeen(), Show.number(group.attempts(), group.atLeast()))
      @endfor
    </tbody>
  </table>
</div>
@if(Math.max(page.storms().size(), page.denials().items().size()) > DenialsPage.ROWS_SHOWN)
  <p class="small soft">Only the worst ${DenialsPage.ROWS_SHOWN} are listed. Zoom in on a shorter time, or run <code>headroom denials</code> for all.</p>
@endif
