@import dev.headroom.web.view.Links
@param Links links
@param String tab
<header class="stack tight">
  <div class="small soft"><a href="/">All namespaces</a>@if(links.cluster() != null) / cluster ${links.cluster()}@endif</div>
  <h1>${links.name()}</h1>
  <nav class="tabs" aria-label="This namespace">
    <a href="${links.home()}" aria-current="${tab.equals("use") ? "page" : null}">Use over time</a>
    <a href="${links.denials()}" aria-current="${tab.equals("denials") ? "page" : null}">Denials</a>
    <a href="${links.whatIf()}" aria-current="${tab.equals("what-if") ? "page" : null}">What if</a>
  </nav>
</header>
