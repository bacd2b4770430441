@import org.tracts.pages.ControlCharacters
@import org.tracts.reports.*
@import org.tracts.results.*
@param Mutation.Mutant mutant
@param int index
@param AtlCoverage atl
@param ListingLinks links
!{var witness = mutant.witness(); var line = links.text(mutant.file(), mutant.line());}
<article class="card mutant" id="mutant-${mutant.id()}">
  <h4>${mutant.operator()} <span class="muted">at @template.place(links, mutant.file(), mutant.line(), MutationText.place(mutant))</span></h4>
  @if(line.isPresent())<code class="value">${line.get()}</code>@endif
  <p class="change">@if(!mutant.original().isEmpty())<del>${MutationText.code(mutant.original())}</del>@endif@if(!mutant.replacement().isEmpty()) → <ins>${MutationText.code(mutant.replacement())}</ins>@endif</p>
  @if(witness != null)
  <p class="muted">The contract holds on <a href="${witness.model()}">this model of ${NumberFormats.count(witness.objects(), "object")}</a>, and yet:</p>
  @for(var difference : witness.differences())<p class="message">${ControlCharacters.line(difference)}</p>@endfor
  @endif
  <p class="advice"><b>What to do.</b> ${SurvivorAdvice.of(mutant, atl)}</p>
  @if(witness != null && index < HtmlReport.SHOWN_IN_FULL)
  <details open="${index == 0}"><summary>The models</summary>
    @template.diagram(witness.pictures().get(0), "Source")
    <div class="pair">
      @template.diagram(witness.pictures().get(1), "Target of the original")
      @template.diagram(witness.pictures().get(2), "Target of the mutant")
    </div>
  </details>
  @endif
</article>
