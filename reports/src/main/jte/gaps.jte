@import org.tracts.reports.*
@import org.tracts.results.*
@param AtlCoverage coverage
!{var open = CoverageText.open(coverage);}
@if(!open.isEmpty())
<details><summary>${NumberFormats.count(open.size(), "open point")}: no model reached them, but one may</summary>
  <ul>@for(int point : open)<li>${CoverageText.describe(coverage, point)}</li>@endfor</ul>
</details>
@endif
@if(!coverage.onlyCrashing().isEmpty())
<details><summary>${NumberFormats.count(coverage.onlyCrashing().size(), "point")} reached only by models that crash, so that no result of that code was checked</summary>
  <ul>@for(var place : coverage.onlyCrashing().stream().map(coverage::place).distinct().toList())<li>${place}</li>@endfor</ul>
</details>
@endif
@if(!coverage.dead().isEmpty())
<details open><summary>${NumberFormats.count(coverage.dead().size(), "dead point")}: no valid model within the stated bounds reaches them</summary>
  <ul>
    @for(var proof : CoverageText.proofs(coverage))
    <li><b>${String.join(", ", proof.points())}</b><p>${proof.why().reason()} <span class="muted">${proof.why().bounds()}</span></p></li>
    @endfor
  </ul>
</details>
@endif
