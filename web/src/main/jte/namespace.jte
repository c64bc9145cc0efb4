@import dev.headroom.web.view.Badge
@import dev.headroom.web.view.NamespacePage
@param NamespacePage page
!{var links = page.links();}
@template.parts.frame(title = links.name(), body = @`
  @template.parts.namespaceHeader(links, "use")

  @if(!page.blocked().isEmpty() || !page.raging().isEmpty())
    <section class="card toned bad stack" aria-label="Blocked or storming">
      @for(var storm : page.raging().stream().limit(3).toList())
        <p>@template.parts.badge(Badge.of(storm)) <a href="${links.denials(storm.workload())}">${storm.workload()}</a> ${storm.cause()}</p>
      @endfor
      @for(var group : page.blocked().stream().limit(3).toList())
        <p>@template.parts.badge(Badge.of(group.status())) <a href="${links.denials(group.workload())}">${group.workload()}</a> ${group.cause()}</p>
      @endfor
      @if(Math.max(page.blocked().size(), page.raging().size()) > 3)<p><a href="${links.denials()}">See them all</a></p>@endif
    </section>
  @endif

  <section class="stack" aria-label="Use over time">
    @template.namespace.controls(page)
    @for(int i = 0; i < page.keys().size(); i++)
      @template.namespace.resource(page, page.keys().get(i), "chart-" + i)
    @else
      <div class="card empty">
        <strong>Nothing to draw</strong>
        History has no pod, claim or Service that was admitted here, and no quota on them.
      </div>
    @endfor
  </section>

  @if(!page.untracked().isEmpty())
    <section class="stack">
      <h2>Other limits <span class="small soft">as the cluster counts them</span></h2>
      <div class="card flush">
        <table>
          <thead><tr><th>Resource</th><th>Quota</th><th>Share of its limit</th><th class="number">Used</th></tr></thead>
          <tbody>
            @for(var key : page.untracked())
              <tr>
                <th scope="row">${key.gauge().key()}</th>
                <td>${key.quota()}</td>
                <td>@template.parts.meter(key.gauge())</td>
                <td class="number">${key.gauge().figures()}</td>
              </tr>
            @endfor
          </tbody>
        </table>
      </div>
    </section>
  @endif

  @template.namespace.timeline(page)
  @template.parts.notes(page.notes())
`)
