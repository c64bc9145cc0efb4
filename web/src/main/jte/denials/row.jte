@import dev.headroom.history.Phrases
@import dev.headroom.web.view.Badge
@import dev.headroom.web.view.Links
@import java.time.Instant
@param Links links
@param Badge badge
@param String workload
@param String cause
@param Instant lastSeen
@param String attempts
<tr>
  <td>@template.parts.badge(badge)</td>
  <th scope="row"><a href="${links.denials(workload)}">${workload}</a></th>
  <td class="wide">${cause}</td>
  <td class="whole">${Phrases.time(lastSeen)}</td>
  <td class="number">${attempts}</td>
</tr>
