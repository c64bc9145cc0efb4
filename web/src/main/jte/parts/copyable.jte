@import java.util.List
@param List<String> commands
@if(!commands.isEmpty())
  <div class="copyable"><pre>${String.join("\n", commands)}</pre><button type="button" aria-live="polite">Copy</button></div>
@endif
