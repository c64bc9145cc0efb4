@import java.util.List
@param List<String> notes
@if(!notes.isEmpty())
  <ul class="notes small soft">
    @for(var note : notes)<li>${note}</li>@endfor
  </ul>
@endif
