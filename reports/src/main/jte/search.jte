@import org.tracts.reports.*
@import org.tracts.results.*
@param Results results
!{var search = results.search();}
<section aria-labelledby="search">
  <h2 id="search">Search</h2>
  <p class="muted">It edits valid models to reach code that the sample missed. What it finds shows that a failure is possible, and not how often it occurs.</p>
  <div class="card">
    <dl class="facts">
      <dt>Runs</dt><dd>${NumberFormats.count(search.runs())} of at most ${NumberFormats.count(search.budget())}@if(search.cutShort().isPresent()); ${Wording.word(search.cutShort().get())}@endif</dd>
      @if(results.coverage().isPresent())
      <dt>Reached by it alone</dt><dd>${NumberFormats.count(results.coverage().get().onlySearched())} of ${NumberFormats.count(results.coverage().get().points().total(), "point")}</dd>
      @endif
      <dt>Found by it alone</dt><dd>@for(var find : results.finds())<div><a href="#${find.id()}">${Wording.title(find.kind(), find.place())}</a></div>@else No failure@endfor</dd>
      <dt>Regression suite</dt><dd>${NumberFormats.count(search.kept().size(), "model")}@if(!search.kept().isEmpty()), for <code>--pin-kept</code> or <code>--search-from</code>@endif</dd>
    </dl>
    @if(!search.kept().isEmpty())
    <details><summary>The kept models</summary>
      <ul>@for(var path : search.kept())<li><a href="${path}">${path}</a></li>@endfor</ul>
    </details>
    @endif
  </div>
</section>
