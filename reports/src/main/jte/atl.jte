@import org.tracts.reports.*
@import org.tracts.results.*
@param Run run
@param AtlCoverage coverage
<section aria-labelledby="atl">
  <h2 id="atl">${AtlListing.title(coverage)}</h2>
  <p class="muted">${AtlListing.summary(coverage)} The table counts the draws on which each rule fired; the figures above and the listing also count any examples, and the models that a search kept.</p>
  @template.heatmap(HeatMap.ofRules(run, coverage), "Draws on which each rule fired, by stratum", "calm")
  @template.gaps(coverage)
  @for(var listing : AtlListing.of(coverage))
  <details open>
    <summary><code>${listing.file()}</code> <span class="muted">✓ covered · ◐ partly · ✗ not covered</span></summary>
    <div class="scroll" role="region" aria-label="${listing.file()}" tabindex="0">
      <table class="listing">
        <thead><tr><th scope="col">Line</th><th scope="col">Models</th><th scope="col" class="text">Source</th></tr></thead>
        <tbody>
        @for(var line : listing.lines())
        <tr class="${Wording.word(line.reach())}"><th scope="row">${line.number()}</th><td>@if(line.reach() != AtlListing.Reach.NONE)${NumberFormats.count(line.draws())} <span role="img" aria-label="${line.reach().label()}">${line.reach().mark()}</span>@endif</td><td class="text"><code>${line.text()}</code>@if(!line.missed().isEmpty()) <em>${line.missed()}</em>@endif</td></tr>
        @endfor
        </tbody>
      </table>
    </div>
  </details>
  @endfor
</section>
