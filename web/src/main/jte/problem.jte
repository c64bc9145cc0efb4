@param String title
@param String message
@template.parts.frame(title = title, body = @`
  <div class="card narrow stack">
    <h1>${title}</h1>
    <p role="alert">${message}</p>
    <p><a href="/">Go to the overview</a></p>
  </div>
`)
