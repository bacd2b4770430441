@import org.tracts.reports.*
@import org.tracts.results.*
@param Run run
!{var rows = StratumRow.of(run).stream().filter(row -> !row.evidence().specimens().isEmpty()).toList();}
@if(!rows.isEmpty())
<section aria-labelledby="specimens">
  <h2 id="specimens">Models</h2>
  <p class="muted">The smallest of each stratum@if(rows.size() > HtmlReport.SHOWN_IN_FULL), for the first ${HtmlReport.SHOWN_IN_FULL} strata@endif. ✗ with a thick border marks an object that breaks an invariant.</p>
  @for(var row : rows.stream().limit(HtmlReport.SHOWN_IN_FULL).toList())
  <article class="card">
    <h3>${row.stratum().validity().isValid() ? "Demonstrations" : "Counterexamples"}: ${Wording.terms(row.stratum())}</h3>
    <div class="pair">
      @for(var specimen : row.evidence().specimens())
      @template.diagram(specimen.picture(), specimen.path())
      @endfor
    </div>
  </article>
  @endfor
</section>
@endif
