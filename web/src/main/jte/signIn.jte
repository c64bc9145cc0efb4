@param String next
@param boolean failed
@template.parts.frame(title = "Sign in", body = @`
  <form class="card narrow stack" method="post" action="/sign-in">
    <h1>Sign in</h1>
    <p class="soft">This server asks for its read token, the value of <code>HEADROOM_TOKEN</code>.</p>
    @if(failed)<p class="symbol bad" role="alert">✕ That is not this server's token.</p>@endif
    <input type="hidden" name="next" value="${next}">
    <%-- Password managers file a password under a user name. --%>
    <input type="text" autocomplete="username" value="headroom" hidden>
    <label class="stack tight">Token <input type="password" name="token" autocomplete="current-password" required autofocus></label>
    <button class="primary">Sign in</button>
  </form>
`)
