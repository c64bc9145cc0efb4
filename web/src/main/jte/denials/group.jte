@import dev.headroom.analysis.DenialGroup
@import dev.headroom.history.Phrases
@import dev.headroom.web.view.Badge
@import dev.headroom.web.view.Chart
@import dev.headroom.web.view.Links
@import dev.headroom.web.view.Show
@param Links links
@param DenialGroup group
!{var detail = group.detail();}
!{var badge = Badge.of(group.status());}
<article class="stack denial">
  <header class="card toned stack ${badge.tone()}">
    <div class="row"><h2>${group.workload()}</h2> @template.parts.badge(badge)</div>
    <p class="lead cause">${group.cause()}</p>
    <p class="soft">${group.status().summary()}</p>
    <dl class="figures">
      @template.parts.figure("Reason", group.reason().toString())
      @if(group.policy() != null)@template.parts.figure("Policy", group.policy())@endif
      @template.parts.figure("Attempts", Show.number(group.attempts(), group.atLeast()))
      @template.parts.figure("First denied", Phrases.time(group.firstSeen()))
      @template.parts.figure("Last denied", Phrases.time(group.lastSeen()))
    </dl>
  </header>

  <section class="card stack fix">
    <h2>The fix</h2>
    @for(var remedy : group.remedies())
      <div class="stack remedy">
        <p>${remedy.summary()}</p>
        @if(!remedy.commands().isEmpty())
          <div class="copyable"><pre>${String.join("\n", remedy.commands())}</pre><button type="button" aria-live="polite">Copy</button></div>
        @endif
        @if(!remedy.proof().isEmpty())
          <p class="small soft">@template.parts.badge(remedy.proved() ? new Badge("✓ Proved", "good") : new Badge("Not proved", "calm")) ${remedy.proof()}</p>
        @endif
      </div>
    @else
      <p>${group.fix()}</p>
    @endfor
  </section>

  @if(detail != null)
    @template.denials.arithmetic(detail)
    @if(!detail.shortfalls().isEmpty())
      <div class="pair">
        @for(var shortfall : detail.shortfalls())@template.denials.shortfall(links.at(group.lastSeen()), shortfall)@endfor
      </div>
    @endif
    @if(!detail.rate().isEmpty())
      <section class="card stack">
        <h2>Attempt rate <span class="small soft">denied attempts per ${Phrases.duration(detail.rateStep())}</span></h2>
        @template.parts.chart(Chart.ofRate(detail), "Denied attempts over time")
      </section>
    @endif
    @template.denials.evidence(group, detail.evidence())
  @endif
</article>
