@import dev.headroom.analysis.charts.KeyUse
@import dev.headroom.web.view.NamespacePage
@import dev.headroom.web.view.Show
@import java.util.List
@param NamespacePage page
@param String key
@param List<KeyUse.Holder> holders
<table class="compact holders">
  <tbody>
    @for(var holder : holders)
      <tr>
        <th scope="row"><span class="swatch band-${page.bandOf(holder.workload())}"></span>${holder.workload()} <span class="soft">×${holder.objects()}</span></th>
        <td class="number">${Show.amount(key, holder.amount())}</td>
      </tr>
    @else
      <tr><td class="soft">Nobody held any.</td></tr>
    @endfor
  </tbody>
</table>
