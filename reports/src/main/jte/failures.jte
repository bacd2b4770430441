@import org.tracts.reports.*
@import org.tracts.results.*
@param Run run
@param java.nio.file.Path folder
!{var failures = run.results().failures();}
<section aria-labelledby="failures">
  <h2 id="failures">Failures</h2>
  @if(failures.size() > 1)
  <div class="scroll" role="region" aria-label="All failures" tabindex="0">
    <table id="failure-table">
      <thead><tr><th scope="col" class="text">Failure</th><th scope="col" class="text">Found by</th><th scope="col">Draws</th><th scope="col">Strata</th><th scope="col">Rate</th><th scope="col">Objects</th><th scope="col" class="text">First suspect</th></tr></thead>
      <tbody>
      @for(var failure : failures)
      <tr><th scope="row" class="text"><a href="#${failure.id()}">${Wording.title(failure.kind(), failure.place())}</a></th><td class="text">${String.join(", ", failure.foundBy().stream().map(Wording::word).toList())}</td><td>${NumberFormats.count(failure.count())}</td><td>${NumberFormats.count(failure.strata().size())}</td><td>${failure.count() == 0 ? "on no draw" : Wording.rate(failure.estimate())}</td><td>${failure.shrinking().to()}</td><td class="text">${failure.suspects().isEmpty() ? "" : failure.suspects().get(0).toString()}</td></tr>
      @endfor
      </tbody>
    </table>
  </div>
  @endif
  @if(failures.size() > HtmlReport.SHOWN_IN_FULL)
  <p class="muted">The first ${HtmlReport.SHOWN_IN_FULL} show their models; the others link to theirs.</p>
  @endif
  @for(int i = 0; i < failures.size(); i++)
  @template.failure(run, failures.get(i), folder, i < HtmlReport.SHOWN_IN_FULL)
  @endfor
</section>
