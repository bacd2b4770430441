@import org.tracts.reports.*
@import org.tracts.results.*
@param Run run
@param AtlCoverage coverage
@param java.util.List<Mutation.Mutant> survivors
@param ListingLinks links
<section aria-labelledby="atl">
  <h2 id="atl">${AtlListing.title(coverage)}</h2>
  <p class="muted">${AtlListing.summary(coverage)} Each of those is a point. These figures and the listing also count any examples, and the models that a search kept.</p>
  @template.gaps(coverage, links)
  @if(!coverage.countsLines())
  <h3>Draws on which each rule fired</h3>
  @template.heatmap(HeatMap.ofRules(run, coverage), "Draws on which each rule fired, by stratum", "calm")
  @endif
  @for(var listing : AtlListing.of(coverage))
  <h3><code>${listing.file()}</code> <span class="muted">✓ covered · ◐ partly · ✗ not covered@if(!run.results().causes().isEmpty()) · ▶ suspect@endif@if(!survivors.isEmpty()) · ↳ surviving mutant@endif</span></h3>
  <div class="scroll bounded" role="region" aria-label="${listing.file()}" tabindex="0">
    <table class="listing">
      <thead><tr><th scope="col">Line</th><th scope="col">Models</th><th scope="col" class="text">Source</th></tr></thead>
      <tbody>
      @for(var line : listing.lines())
      !{var causes = links.suspecting(listing.file(), line.number());}
      <tr id="${links.anchor(listing.file(), line.number()).orElse(null)}" class="${Wording.word(line.reach())}${causes.isEmpty() ? "" : " suspect"}"><th scope="row">@if(!causes.isEmpty())<span aria-hidden="true">▶ </span>@endif${line.number()}</th><td>@if(line.reach() != AtlListing.Reach.NONE)${NumberFormats.count(line.draws())} <span role="img" aria-label="${line.reach().label()}">${line.reach().mark()}</span>@endif</td><td class="text"><code>${line.text()}</code>@if(!line.missed().isEmpty()) <em>${line.missed()}</em>@endif@if(!causes.isEmpty()) <strong>suspect of@for(var ranked : causes) <a href="#${ranked.anchor()}">cause ${ranked.number()}</a>@endfor</strong>@endif</td></tr>
      @for(var mutant : MutationText.onLine(survivors, listing.file(), line.number()))
      <tr class="survivor"><td></td><td><span role="img" aria-label="survivor">↳</span></td><td class="text"><a href="#mutant-${mutant.id()}">${MutationText.change(mutant)}</a> <em>${Wording.word(mutant.fate())}</em></td></tr>
      @endfor
      @endfor
      </tbody>
    </table>
  </div>
  @endfor
</section>
