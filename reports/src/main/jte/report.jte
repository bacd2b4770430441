@import org.tracts.pages.HtmlPage
@import org.tracts.reports.*
@import org.tracts.results.*
@param Run run
@param java.util.Optional<Mutation> mutation
@param java.nio.file.Path folder
!{var results = run.results(); var suite = run.suite(); var estimate = results.estimate(); var census = results.draws().census().filter(some -> some.models() > 0); var verdict = results.verdict().worse(mutation.map(Mutation::verdict).orElse(Verdict.PASS));}
${new HtmlPage(Wording.verdict(verdict) + ": " + suite.tract(), suite.tract(), @``, @`
    @if(!results.failures().isEmpty())<a href="#failures">Failures</a>@endif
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
<section class="card verdict ${Wording.word(verdict)}" aria-labelledby="verdict">
  <h2 id="verdict"><span aria-hidden="true">${verdict == Verdict.PASS ? "✓" : verdict == Verdict.FAIL ? "✗" : "?"}</span> ${Wording.verdict(verdict)}</h2>
  <p class="lead">${Wording.conclusion(run)}</p>
  <dl class="figures">
    <div><dt>Models run</dt><dd>${NumberFormats.count(results.runs())}</dd></div>
    <div><dt>Failed</dt><dd>${NumberFormats.count(results.failed())}</dd></div>
    <div><dt>Strata drawn</dt><dd>${NumberFormats.count(results.strata().stream().filter(s -> s.runs() > 0).count())} of ${NumberFormats.count(results.strata().size())}</dd></div>
    @if(results.exact() == null)
    <div><dt>Failure rate, ${NumberFormats.confidence(suite.confidence())} interval${Wording.unguaranteed(estimate)}</dt><dd>${estimate == null ? Wording.NO_ESTIMATE : NumberFormats.interval(estimate.low(), estimate.high())}</dd></div>
    @else
    <div><dt>Classes in scope</dt><dd>${results.exact().complete() ? "all run" : "not all run"}</dd></div>
    @endif
  </dl>
  @if(mutation.isPresent())<p class="${mutation.get().verdict() == Verdict.FAIL ? "failed" : null}">${MutationText.conclusion(mutation.get())}</p>@endif
  @for(var remark : RegressionText.remarks(run))
  <p>${remark}</p>
  @endfor
  @for(var remark : java.util.stream.Stream.of(Wording.undecided(suite), Wording.leastCertain(run)).flatMap(java.util.Optional::stream).toList())
  <p class="muted">${remark}</p>
  @endfor
</section>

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

@if(!results.failures().isEmpty())
@template.failures(run, folder)
@endif

@if(mutation.isPresent())
@template.mutation(mutation.get(), run.atl().orElseThrow())
@endif

@template.strata(run)

@if(census.isPresent())
@template.census(census.get(), results.draws().exampleCensus().orElseGet(Census::empty))
@endif

@template.models(run)

@if(results.search().budget() > 0)
@template.search(results)
@endif

<section aria-labelledby="constraints">
  <h2 id="constraints">Constraints by stratum</h2>
  !{var broken = HeatMap.ofFailures(run);}
  @if(broken.columns().isEmpty())
  <p class="muted">No constraint on a target was to be checked, and nothing else failed.</p>
  @else
  <p class="muted">How many draws failed in each way. A dash marks a constraint whose context class had no instance in any checked model of that stratum.</p>
  @template.heatmap(broken, "Failing draws by stratum and constraint", "bad")
  @endif
</section>

@if(run.atl().isPresent())
@template.atl(run, run.atl().get())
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
    <dt>Method</dt><dd>${Wording.word(suite.method())}</dd>
    <dt>Population</dt><dd>${suite.population()}</dd>
    <dt>Seed</dt><dd>${suite.seed()}</dd>
    <dt>Inputs hash</dt><dd><code>${suite.inputsHash()}</code></dd>
  </dl>
  <details><summary>Scope, with every default filled in</summary><pre tabindex="0">${suite.scope().toPrettyString()}</pre></details>
</section>
`, @`@if(results.exact() != null)The counts are of the classes in this scope, and say nothing of models outside it.@else
Rates are those of models made this way: by the ${suite.population()} population, with these weights and this scope. They need not resemble your real models. Intervals are Clopper-Pearson, rounded outward.@endif`)}