@param String title
@param java.util.List<String> findings
@if(!findings.isEmpty())<div class="card"><h3>${title}</h3><ul>@for(var finding : findings)<li>${finding}</li>@endfor</ul></div>@endif
