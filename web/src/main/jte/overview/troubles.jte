@import dev.headroom.history.Phrases
@import dev.headroom.web.view.OverviewPage
@import dev.headroom.web.view.Show
@import java.time.Duration
@param OverviewPage page
<section class="stack" id="troubles">
  <h2>Blocked or storming now <span class="soft">${Show.number(page.troubles().size())}</span></h2>
  @if(page.troubles().isEmpty())
    <div class="card empty"><strong>Nothing${page.search().isEmpty() ? "" : " that matches"} is blocked or storming</strong> Earlier denials are on each namespace's page.</div>
  @else
    <div class="card flush">
      <table>
        <thead><tr><th>State</th><th>Workload</th><th>Cause</th><th class="number">For</th><th class="number">Attempts</th></tr></thead>
        <tbody>
          @for(var trouble : page.shownTroubles())
            <tr>
              <td>@template.parts.badge(trouble.badge())</td>
              <th scope="row">
                <a href="${trouble.links().denials(trouble.workload())}">${trouble.workload()}</a>
                <div class="small soft">${trouble.links().name()}@if(trouble.links().cluster() != null) · ${trouble.links().cluster()}@endif</div>
              </th>
              <td class="wide">${trouble.cause()}</td>
              <td class="number">${Phrases.duration(Duration.between(trouble.since(), page.at()).abs())}</td>
              <td class="number">${trouble.attempts()}</td>
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
    @if(page.shownTroubles().size() < page.troubles().size())
      <p class="small soft">These are the worst ${page.shownTroubles().size()}. Search to see the others.</p>
    @endif
  @endif
</section>
