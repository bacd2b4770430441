@import org.tracts.reports.*
@import org.tracts.results.*
@param Run run
@param java.util.Optional<Mutation> mutation
@param java.nio.file.Path folder
!{var results = run.results(); var estimate = results.estimate(); var verdict = Wording.overall(run, mutation);}
!{var untested = CoverageText.untested(run); boolean unjudged = verdict == Verdict.PASS && mutation.filter(done -> done.minScore() == null).isPresent();}
<section class="card verdict ${unjudged ? "neutral" : Wording.word(verdict)}" aria-labelledby="verdict">
  @if(mutation.isPresent())
  <h2 id="verdict">${MutationText.headline(mutation.get())}</h2>
  <p class="lead">${MutationText.verdict(run, mutation.get())} ${MutationText.lead(mutation.get())}</p>
  @if(mutation.get().verdict() != Verdict.INCONCLUSIVE)
  <dl class="figures">
    @for(var fate : Mutation.Fate.values())
    !{int count = mutation.get().with(fate).size();}
    <div><dt>${Wording.capitalized(Wording.word(fate))}</dt><dd>@if(fate == Mutation.Fate.KILLED || count == 0)${NumberFormats.count(count)}@else<a href="#${Wording.word(fate)}">${NumberFormats.count(count)}</a>@endif</dd><dd class="rest">${fate == Mutation.Fate.KILLED ? "failed the tract on some model" : MutationText.label(fate)}</dd></div>
    @endfor
  </dl>
  @endif
  <p class="${results.verdict() == Verdict.FAIL ? "failed" : null}">${MutationText.original(run)}</p>
  @else
  <h2 id="verdict"><span aria-hidden="true">${Wording.mark(verdict)}</span> ${Wording.verdict(verdict)}</h2>
  <p class="lead">${Wording.conclusion(run)}</p>
  <dl class="figures">
    <div><dt>Models run</dt><dd>${NumberFormats.count(results.runs())}</dd></div>
    <div><dt>Failed</dt><dd>${NumberFormats.count(results.failed())}</dd></div>
    <div><dt>Strata drawn</dt><dd>${NumberFormats.count(results.strata().stream().filter(s -> s.runs() > 0).count())} of ${NumberFormats.count(results.strata().size())}</dd></div>
    @if(results.exact() == null)
    <div><dt>Failure rate, ${NumberFormats.confidence(run.suite().confidence())} interval${Wording.unguaranteed(estimate)}</dt><dd>${estimate == null ? Wording.NO_ESTIMATE : NumberFormats.interval(estimate.low(), estimate.high())}</dd></div>
    @else
    <div><dt>Classes in scope</dt><dd>${results.exact().complete() ? "all run" : "not all run"}</dd></div>
    @endif
  </dl>
  @endif
  @for(var remark : org.tracts.collect.Lists.concat(RegressionText.grounds(run), Wording.undecided(run.suite()).stream().toList()))
  <p>${remark}</p>
  @endfor
  @for(var renewal : BaselineText.renewal(run, folder).stream().toList())
  @template.command(renewal.purpose(), renewal.command())
  @endfor
  @for(var remark : org.tracts.collect.Lists.concat(RegressionText.background(run), Wording.leastCertain(run).stream().toList()))
  <p class="${untested.contains(remark) ? null : "muted"}">${remark}</p>
  @endfor
</section>
