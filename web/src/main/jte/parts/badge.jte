@import dev.headroom.web.view.Badge
@param Badge badge
<span class="badge ${badge.tone()}">${badge.text()}</span>
