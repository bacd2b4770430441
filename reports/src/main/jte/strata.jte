@import org.tracts.reports.*
@import org.tracts.results.*
@import org.tracts.suite.Status
@param Run run
!{var rows = StratumRow.of(run); var estimate = run.results().estimate(); boolean exact = run.results().exact() != null;}
!{var terms = rows.stream().limit(1).flatMap(row -> row.stratum().terms().keySet().stream()).toList();}
!{double most = rows.stream().mapToInt(row -> row.result().runs()).reduce(1, Math::max);}
<section aria-labelledby="strata">
  <h2 id="strata">Strata</h2>
  @if(!run.terms().isEmpty())
  <div class="card">
    <p class="muted">A stratum is the models on which each of these terms has one value.</p>
    <dl class="facts terms">@for(var term : terms)<dt>${term}</dt><dd><code>${run.terms().get(term)}</code></dd>@endfor</dl>
  </div>
  @endif
  <figure class="card">
    <div class="chart" role="img" aria-label="Draws and failure rate of each stratum. The table below has the same figures.">
      <span></span>
      <span class="axis"><span>Draws: <i class="key good"></i> passed <i class="key bad"></i> failed</span></span>
      <span class="axis"><span>0%</span><span>${exact ? "Share that failed" : "Failure rate and interval"}${Wording.unguaranteed(estimate)}</span><span>100%</span></span>
      @for(var row : rows)
      !{var result = row.result();}
      <span class="number">${row.number()}</span>
      @if(result.runs() == 0)
      <span class="none">${row.stratum().status() == Status.INFEASIBLE ? "empty" : result.notRun() > 0 ? "not run" : "not drawn"}</span><span class="track"></span>
      @else
      <span class="bar"><i class="good" style="width:${NumberFormats.length(0.88 * (result.runs() - result.failed()) / most)}"></i><i class="bad" style="width:${NumberFormats.length(0.88 * result.failed() / most)}"></i><small>${NumberFormats.count(result.runs())}</small></span>
      <span class="track">@if(row.estimated())<i class="range" style="left:${NumberFormats.length(result.low())};width:${NumberFormats.length(result.high() - result.low())}"></i>@endif@if(row.estimated() || exact)<i class="dot" style="left:${NumberFormats.length(row.share(result.failed()))}"></i>@endif</span>
      @endif
      @endfor
    </div>
  </figure>
  <div class="scroll" role="region" aria-label="Table of strata" tabindex="0">
    <table id="strata-table">
      <thead><tr>
        <th scope="col">#</th>
        @for(var term : terms)<th scope="col" class="text">${term}</th>@endfor
        <th scope="col">Weight</th><th scope="col">Planned</th><th scope="col">Run</th><th scope="col">Distinct</th><th scope="col">Failed</th>
        @if(!exact)<th scope="col">${NumberFormats.confidence(run.suite().confidence())} interval${Wording.unguaranteed(estimate)}</th><th scope="col">Repaired</th><th scope="col" class="text">Fairness</th>@endif
      </tr></thead>
      <tbody>
      @for(var row : rows)
      !{var stratum = row.stratum(); var result = row.result();}
      <tr id="stratum-${row.number()}">
        <th scope="row">${row.number()}</th>
        @for(var term : terms)<td class="text">${stratum.terms().get(term).asText()}</td>@endfor
        <td>${NumberFormats.percent(stratum.weight())}</td>
        @if(Wording.whyEmpty(stratum).isPresent())
        <td colspan="${exact ? 4 : 7}" class="why">${Wording.capitalized(Wording.whyEmpty(stratum).get())}.</td>
        @else
        <td>${NumberFormats.count(stratum.planned())}</td><td>${NumberFormats.count(result.runs())}</td><td>${NumberFormats.count(result.distinct())}</td>
        <td class="${result.failed() > 0 ? "failed" : null}">${NumberFormats.count(result.failed())}</td>@if(!exact)<td>${row.interval()}</td><td>${NumberFormats.count(stratum.repaired())}</td><td class="text">${Wording.word(stratum.fairness())}</td>@endif
        @endif
      </tr>
      @endfor
      </tbody>
    </table>
  </div>
  <dl class="facts glossary">@for(var label : Glossary.ofStrata(run).entrySet())<dt>${label.getKey()}</dt><dd>${label.getValue()}</dd>@endfor</dl>
</section>
