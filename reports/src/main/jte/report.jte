@import org.tracts.pages.HtmlPage
@import org.tracts.reports.*
@import org.tracts.results.*
@param Run run
@param java.util.Optional<Mutation> mutation
@param java.nio.file.Path folder
!{var results = run.results(); var suite = run.suite(); var census = results.draws().census().filter(some -> some.models() > 0); var verdict = Wording.overall(run, mutation); var links = new ListingLinks(run);}
${new HtmlPage(mutation.map(MutationText::headline).orElse(Wording.verdict(verdict)) + ": " + suite.tract(), suite.tract(), @``, @`
    <a href="#verdict" class="${Wording.word(verdict)}"><span aria-hidden="true">${Wording.mark(verdict)}</span> ${Wording.verdict(verdict)}</a>
    @if(!results.causes().isEmpty())<a href="#causes">Causes</a>@endif
    @if(mutation.isPresent())<a href="#mutants">Mutants</a>@endif
    <a href="#strata">Strata</a>
    @if(census.isPresent())<a href="#draws">Draws</a>@endif
    @if(StratumRow.of(run).stream().anyMatch(row -> !row.evidence().specimens().isEmpty()))<a href="#specimens">Models</a>@endif
    @if(results.search().budget() > 0)<a href="#search">Search</a>@endif
    <a href="#constraints">Constraints</a>
    @if(run.atl().isPresent())<a href="#atl">${AtlListing.title(run.atl().get())}</a>@endif
    <a href="#metamodels">Metamodel coverage</a>
    <a href="#settings">Settings</a>
  `, @`
@template.markers()
@template.verdict(run, mutation, folder)

@if(!results.causes().isEmpty())
@template.causes(run, links, folder)
@endif

@if(mutation.isPresent())
@template.mutation(mutation.get(), run.atl().orElseThrow(), links)
@endif

@if(!run.notes().isEmpty() || !run.warnings().isEmpty())
<section aria-labelledby="notes">
  <h2 id="notes">Notes</h2>
  <ul>
    @for(var note : run.notes())<li>${note}</li>@endfor
    @for(var warning : run.warnings())<li>${warning}</li>@endfor
  </ul>
</section>
@endif

@if(results.pinned().stream().anyMatch(pin -> pin.verdict() != Verdict.PASS))
<section aria-labelledby="pinned">
  <h2 id="pinned">Pinned models</h2>
  @for(var pin : results.pinned())
  @if(pin.verdict() != Verdict.PASS)
  <pre tabindex="0">${String.join("\n", RegressionText.of(run, pin))}</pre>
  @endif
  @endfor
</section>
@endif

@template.strata(run)

@if(census.isPresent())
@template.census(census.get(), results.draws().exampleCensus().orElseGet(Census::empty))
@endif

@template.models(run)

@if(results.search().budget() > 0)
@template.search(results)
@endif

@template.constraints(run)

@if(run.atl().isPresent())
@template.atl(run, run.atl().get(), mutation.map(Mutation::survivors).orElse(java.util.List.of()), links)
@endif

<section aria-labelledby="metamodels">
  <h2 id="metamodels">Metamodel coverage</h2>
  <div class="pair">
    @template.unused("Source", "the suite", run.unusedInSource())
    @if(run.unusedInTarget().isPresent())
    @template.unused("Target", "the transformation", run.unusedInTarget().get())
    @endif
  </div>
</section>

<section aria-labelledby="settings">
  <h2 id="settings">Settings</h2>
  <dl class="facts">
    <dt>Tract</dt><dd><code>${org.tracts.input.Position.shown(run.file())}</code></dd>
    <dt>Method</dt><dd>${Wording.word(suite.method())}: ${Glossary.of(suite.method())}</dd>
    <dt>Population</dt><dd>${suite.population()}</dd>
    <dt>Seed</dt><dd>${suite.seed()}</dd>
    <dt>Inputs hash</dt><dd><code>${suite.inputsHash()}</code></dd>
  </dl>
  <details><summary>Scope, with every default filled in</summary><pre tabindex="0">${suite.scope().toPrettyString()}</pre></details>
</section>
`, @`@if(results.exact() != null)The counts are of the classes in this scope, and say nothing of models outside it.@else
Rates are those of models made this way: by the ${suite.population()} population, with these weights and this scope. They need not resemble your real models. Intervals are Clopper-Pearson, rounded outward.@endif`)}