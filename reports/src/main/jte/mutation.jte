@import org.tracts.reports.*
@import org.tracts.results.*
@param Mutation mutation
@param AtlCoverage atl
@param ListingLinks links
<section aria-labelledby="mutants">
  <h2 id="mutants">Mutants</h2>
  @if(mutation.survivors().isEmpty())<p class="muted">${mutation.verdict() == Verdict.INCONCLUSIVE ? "No mutant could be tried." : "Every mutant was killed."}</p>@endif
  @if(!mutation.bySearch().isEmpty())
  <details><summary>${MutationText.searchHeading(mutation)}</summary>
  <ul>
    @for(var mutant : mutation.bySearch())
    <li><code>@template.place(links, mutant.file(), mutant.line(), MutationText.place(mutant))</code> ${MutationText.change(mutant)}: @if(mutant.killer() == null)<a href="#mutant-${mutant.id()}">unnoticed</a>@else<span>killed on <a href="${mutant.killer().model()}">this model</a></span>@endif</li>
    @endfor
  </ul>
  </details>
  @endif
  @for(var group : org.tracts.collect.Lists.groupBy(mutation.survivors(), Mutation.Mutant::fate).entrySet())
  !{var survivors = group.getValue(); int shown = Math.min(survivors.size(), HtmlReport.UNFOLDED_SURVIVORS);}
  <h3 id="${Wording.word(group.getKey())}">${NumberFormats.count(survivors.size())} ${Wording.word(group.getKey())} <span class="muted">${MutationText.label(group.getKey())}</span></h3>
  @for(int i = 0; i < shown; i++)
  @template.survivor(survivors.get(i), i, atl, links)
  @endfor
  @if(survivors.size() > shown)
  <details><summary>${NumberFormats.count(survivors.size() - shown)} more</summary>
    @for(int i = shown; i < survivors.size(); i++)
    @template.survivor(survivors.get(i), i, atl, links)
    @endfor
  </details>
  @endif
  @endfor
</section>
