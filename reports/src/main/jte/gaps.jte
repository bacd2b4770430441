@import org.tracts.reports.*
@import org.tracts.results.*
@param AtlCoverage coverage
@param ListingLinks links
!{var open = CoverageText.open(coverage); var unfired = CoverageText.unfired(coverage);}
@if(!unfired.isEmpty())
<div class="card" id="unfired">
  <h3>${NumberFormats.count(unfired.size(), "rule")} never fired</h3>
  <ul class="names">@for(int rule : unfired)<li>@template.point(links, coverage, rule, CoverageText.rule(coverage, rule))</li>@endfor</ul>
</div>
@endif
@if(!open.isEmpty())
<details><summary>${NumberFormats.count(open.size(), "open point")}: no model reached them, but one may</summary>
  <ul>@for(int point : open)<li>@template.point(links, coverage, point, CoverageText.describe(coverage, point))</li>@endfor</ul>
</details>
@endif
@if(!coverage.onlyCrashing().isEmpty())
<details><summary>${NumberFormats.count(coverage.onlyCrashing().size(), "point")} reached only by models that crash, so that no result of that code was checked</summary>
  <ul class="names">@for(var line : org.tracts.collect.Lists.groupBy(coverage.onlyCrashing(), coverage::place).entrySet())<li>@template.point(links, coverage, line.getValue().get(0), line.getKey())</li>@endfor</ul>
</details>
@endif
@if(!coverage.dead().isEmpty())
<details open><summary>${NumberFormats.count(coverage.dead().size(), "dead point")}: no valid model within the stated bounds reaches them</summary>
  <ul>
    @for(var proof : CoverageText.proofs(coverage))
    <li><ul class="names">@for(int point : proof.points())<li>@template.point(links, coverage, point, CoverageText.describe(coverage, point))</li>@endfor</ul><p>${proof.why().reason()} <span class="muted">${proof.why().bounds()}</span></p></li>
    @endfor
  </ul>
</details>
@endif
