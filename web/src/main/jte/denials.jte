@import dev.headroom.history.Phrases
@import dev.headroom.web.view.Chart
@import dev.headroom.web.view.DenialsPage
@import dev.headroom.web.view.Show
@param DenialsPage page
!{var links = page.links();}
!{var whole = links.between(null, null);}
@template.parts.frame(title = (page.workload() == null ? "Denials" : page.workload()) + " · " + links.name(), body = @`
  @template.parts.namespaceHeader(links, "denials")
  @template.parts.range(links = links, whole = page.workload() == null ? whole.denials() : whole.denials(page.workload()))

  @if(page.isEmpty())
    <div class="card empty">
      <strong>No quota or LimitRange denied ${page.workload() == null ? "anything here" : page.workload()}${links.isNarrowed() ? " in this range" : ""}</strong>
      @if(page.workload() == null)
        If a pod is missing all the same, check that history has this cluster's audit log or its Events.
      @else
        <a href="${links.denials()}">See all denials in ${links.name()}</a>
      @endif
    </div>
  @elseif(page.workload() == null)
    @template.denials.list(page)
  @else
    @for(var storm : page.storms().stream().limit(DenialsPage.STORMS_SHOWN).toList())@template.denials.storm(links, storm, page.explains(storm))@endfor
    @if(page.storms().size() > DenialsPage.STORMS_SHOWN)
      <p class="small soft">These are the worst ${DenialsPage.STORMS_SHOWN} of its ${page.storms().size()} storms. <a href="${links.denials()}">See them all</a></p>
    @endif
    @if(page.churn() != null && !page.churn().rate().isEmpty())
      <section class="card stack" id="churn">
        <h2>Churn rate <span class="small soft">new pods per ${Phrases.duration(page.churn().step())}</span></h2>
        @template.parts.chart(Chart.ofRate("New pods", page.churn().step(), page.churn().rate()), "New pods over time")
      </section>
    @endif
    @for(var group : page.denials().items())
      @template.denials.group(links, group, group.status().isBlocked() || group.equals(page.denials().items().get(0)))
    @endfor
  @endif

  @if(!page.denials().otherFailures().isEmpty())
    <section class="stack">
      <h2>Not a quota problem <span class="small soft">creates that failed for another reason</span></h2>
      <div class="card flush">
        <table>
          <thead><tr><th>Workload</th><th>Refused by</th><th>Last seen</th><th class="number">Attempts</th></tr></thead>
          <tbody>
            @for(var failure : page.denials().otherFailures())
              <tr>
                <th scope="row">${failure.workload()}</th>
                <td>${failure.category()}</td>
                <td class="whole">${Phrases.time(failure.lastSeen())}</td>
                <td class="number">${Show.number(failure.attempts())}</td>
              </tr>
            @endfor
          </tbody>
        </table>
      </div>
    </section>
  @endif
  @template.parts.notes(page.denials().notes())
`)
