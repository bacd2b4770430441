@import org.tracts.pages.ControlCharacters
@import org.tracts.reports.*
@import org.tracts.results.*
@param Mutation mutation
@param AtlCoverage atl
!{var unnoticed = mutation.with(Mutation.Fate.UNNOTICED);}
<section aria-labelledby="mutants">
  <h2 id="mutants">Mutants</h2>
  <div class="scroll" role="region" aria-label="Mutants by fate" tabindex="0">
    <table>
      <thead><tr><th scope="col">Mutants</th><th scope="col" class="text">Fate</th><th scope="col" class="text">What to do</th></tr></thead>
      <tbody>
      @for(var fate : Mutation.Fate.values())
      <tr><td>${NumberFormats.count(mutation.with(fate).size())}</td><th scope="row" class="text">${MutationText.label(fate)}</th><td class="why">${MutationText.advice(fate)}</td></tr>
      @endfor
      </tbody>
    </table>
  </div>
  @if(!mutation.bySearch().isEmpty())
  <p>${MutationText.searchHeading(mutation)}</p>
  <ul>
    @for(var mutant : mutation.bySearch())
    <li><code>${MutationText.place(mutant)}</code> ${MutationText.change(mutant)}: @if(mutant.killer() == null)<a href="#mutant-${mutant.id()}">unnoticed</a>@else<span>killed on <a href="${mutant.killer().model()}">this model</a></span>@endif</li>
    @endfor
  </ul>
  @endif
  @for(var listing : AtlListing.of(atl))
  <details open>
    <summary><code>${listing.file()}</code> <span class="muted">Each survivor stands below its line.</span></summary>
    <div class="scroll" role="region" aria-label="Survivors in ${listing.file()}" tabindex="0">
      <table class="listing">
        <thead><tr><th scope="col">Line</th><th scope="col" class="text">Source</th></tr></thead>
        <tbody>
        @for(var line : listing.lines())
        <tr><th scope="row">${line.number()}</th><td class="text"><code>${line.text()}</code></td></tr>
        @for(var mutant : MutationText.survivors(mutation, listing.file(), line.number()))
        <tr class="${mutant.witness() == null ? "partly" : "uncovered"}"><td><span role="img" aria-label="survivor">↳</span></td><td class="text">${MutationText.change(mutant)} <em>@if(mutant.witness() == null)${MutationText.label(mutant.fate())}@else<a href="#mutant-${mutant.id()}">unnoticed</a>@endif</em></td></tr>
        @endfor
        @endfor
        </tbody>
      </table>
    </div>
  </details>
  @endfor
  @for(int i = 0; i < unnoticed.size(); i++)
  !{var mutant = unnoticed.get(i); var witness = mutant.witness();}
  <article class="card" id="mutant-${mutant.id()}">
    <h3>${MutationText.change(mutant)}</h3>
    <p class="muted">${MutationText.place(mutant)}. The contract holds on <a href="${witness.model()}">this model of ${NumberFormats.count(witness.objects(), "object")}</a>, and yet:</p>
    @for(var difference : witness.differences())<p class="message">${ControlCharacters.line(difference)}</p>@endfor
    @if(i < HtmlReport.SHOWN_IN_FULL)
    <details open="${i == 0}"><summary>The models</summary>
      <div class="pair">
        @template.diagram(witness.pictures().get(0), "Source")
        @template.diagram(witness.pictures().get(1), "Target of the original")
        @template.diagram(witness.pictures().get(2), "Target of the mutant")
      </div>
    </details>
    @endif
  </article>
  @endfor
</section>
