@import dev.headroom.analysis.DenialDetail
@import dev.headroom.web.view.Show
@param String moment
@param DenialDetail.Shortfall shortfall
!{var key = shortfall.resource();}
<section class="card stack">
  <div class="row apart"><h2>Who held ${key}</h2> <a class="small" href="${moment}">See that moment</a></div>
  <dl class="figures">
    @template.parts.figure("Asked for", Show.amount(key, shortfall.requested()))
    @template.parts.figure("Already used", Show.amount(key, shortfall.used()))
    @template.parts.figure("Limit", Show.amount(key, shortfall.limited()))
  </dl>
  <table class="compact">
    <tbody>
      @for(var holder : shortfall.holders())
        <tr>
          <th scope="row">${holder.workload()} <span class="soft">×${holder.objects()}@if(holder.terminating() > 0), ${holder.terminating()} terminating@endif</span></th>
          <td class="number">${Show.amount(key, holder.amount())}</td>
        </tr>
      @endfor
      @if(shortfall.rest().signum() > 0)
        <tr class="soft"><th scope="row">The rest</th><td class="number">${Show.amount(key, shortfall.rest())}</td></tr>
      @endif
    </tbody>
  </table>
</section>
