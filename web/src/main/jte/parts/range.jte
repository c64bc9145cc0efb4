@import dev.headroom.history.Phrases
@import dev.headroom.web.view.Links
@param Links links
@param String whole
@if(links.isNarrowed())
  <p class="small soft">
    Only
    @if(links.scope().since() != null) from ${Phrases.time(links.scope().since())} @endif
    @if(links.scope().until() != null) until ${Phrases.time(links.scope().until())} @endif
    · <a href="${whole}">Show all history</a>
  </p>
@endif
