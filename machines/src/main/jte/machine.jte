@import org.tracts.machines.report.*
@import org.tracts.pages.HtmlPage
@param MachineResults results
!{var limits = results.effort(); var diagram = StateDiagram.of(results).orElse(null);}
${new HtmlPage(results.machine(), results.machine(), @`<style>
#zoom:checked ~ .picture { max-height: 90vh; overflow: auto; }
#zoom:not(:checked) ~ .picture svg { max-width: 100%; height: auto; }
svg { display: block; margin: 0 auto; font: 12px ui-monospace, "DejaVu Sans Mono", monospace; }
svg text { fill: var(--ink); }
svg .name { font-weight: 700; }
svg polyline { fill: none; stroke: var(--muted); marker-end: url(#head); }
svg marker { fill: var(--muted); }
svg rect { fill: var(--card); }
svg .state rect { fill: var(--page); stroke: var(--calm); }
svg .untested polyline, svg .state.untested rect { stroke: var(--bad); stroke-dasharray: 5 3; }
svg .link:hover polyline { stroke: var(--calm); stroke-width: 3; }
.why { font-style: italic; }
#tests tbody tr { scroll-margin-top: 3rem; }
#findings li { overflow-wrap: anywhere; }
td.long { text-align: left; white-space: normal; overflow-wrap: anywhere; }
.unreachable { background: rgb(var(--bad-rgb) / .14); }
.unknown { background: rgb(var(--warn-rgb) / .2); }
tr.covered:not(:target) { background: none; }
@media (max-width: 40rem) {
  .stacked thead { display: none; }
  .stacked tr { display: flex; flex-wrap: wrap; padding-block: .35rem; }
  .stacked td { padding-block: 0; }
  .stacked td.long { width: 100%; }
  #goals td.long { order: -1; }
  #goals td.text { color: var(--muted); }
}
</style>
`, @`
    <a href="#verdict">Summary</a>
    @if(!results.findings().isEmpty())<a href="#findings">Findings</a>@endif
    <a href="#machine">Flat machine</a>
    <a href="#goals">Goals</a>
    @if(!results.boundaryValues().isEmpty())<a href="#boundaries">Boundary values</a>@endif
<a href="#tests">Tests</a>
  `, @`
<section id="verdict" class="card verdict ${results.conclusive() && results.leftOut().isEmpty() ? "pass" : "inconclusive"}">
  <h2>${MachineReport.verdict(results)}</h2>
  <p class="lead">${MachineReport.size(results)}</p>
  <dl class="figures">
    @for(var row : results.coverage())
    <div><dt>Covered ${row.criterion()}</dt><dd>${row.covered()} of ${row.goals()}</dd><dd class="rest">${row.unreachable()} unreachable, ${row.unknown()} unknown</dd></div>
    @endfor
  </dl>
  @for(var remark : MachineReport.remarks(results))<p class="muted">${remark}</p>@endfor
</section>
@if(!results.findings().isEmpty())
<section id="findings">
  <h2>Findings in the model</h2>
  @template.findings("Left out", results.leftOut())
@template.findings("How the model is read", results.readings())
@template.findings("Worth a look", MachineReport.otherFindings(results))
</section>
@endif
<section id="machine">
  <h2>Flat machine</h2>
  @if(diagram == null)
  <p class="muted">The machine is too large to draw. Its states and transitions are in machine.json.</p>
  @else
  <p class="muted">No test takes what is dashed and red. Point at an arrow or a state for its full text.${diagram.labelled() ? "" : " The machine is too large for labels and loops."}</p>
  <input type="checkbox" id="zoom"> <label for="zoom">Actual size</label>
  <div class="card picture" tabindex="0">
  <svg role="img" aria-label="The flat machine" width="${diagram.extent().width()}" height="${diagram.extent().height()}" viewBox="0 0 ${diagram.extent().width()} ${diagram.extent().height()}">
    <marker id="head" viewBox="0 0 8 8" refX="8" refY="4" markerUnits="userSpaceOnUse" markerWidth="8" markerHeight="8" orient="auto"><path d="M0 0L8 4L0 8z"></path></marker>
    @for(var link : diagram.links())
    <g class="link${link.tested() ? "" : " untested"}"><title>${link.tip()}</title><polyline points="${link.points()}"></polyline>@if(link.label().isPresent())@template.shape(link.label().get())@endif</g>
    @endfor
    @for(var state : diagram.states())
    <g class="state${state.tested() ? "" : " untested"}"><title>${state.tip()}</title>@template.shape(state)</g>
    @endfor
  </svg>
  </div>
  @endif
</section>
<section id="goals">
  <h2>Goals</h2>
  @if(results.goals().size() > MachineReport.MAX_ROWS)<p class="muted">These are the first of ${results.goals().size()}; machine.json has all.</p>@endif
  <div class="scroll bounded" role="region" aria-label="Table of goals" tabindex="0"><table class="stacked">
    <thead><tr><th class="text">Criterion</th><th class="text">Goal</th><th class="text">Status</th><th class="text">Test</th></tr></thead>
    <tbody>
    @for(var row : MachineReport.missedFirst(results).limit(MachineReport.MAX_ROWS).toList())
    <tr class="${row.status()}"><td class="text">${row.criterion()}</td><td class="long">${row.goal()}@if(!row.reason().isEmpty())<div class="why">${row.reason()}</div>@endif</td><td class="text">${row.status()}</td><td class="text">@if(!row.test().isEmpty())<a href="#${row.test()}">${row.test()}</a>@endif</td></tr>
    @endfor
    </tbody>
  </table></div>
</section>
@if(!results.boundaryValues().isEmpty())
<section id="boundaries">
<h2>Boundary values</h2>
<p class="muted">Each comparison alone decides its guard, with the left operand on or beside the right one. Where there is no test, a short search found no path that allows that.@if(results.boundaryValues().size() > MachineReport.MAX_ROWS) These are the first of ${results.boundaryValues().size()}; machine.json has all.@endif</p>
<div class="scroll bounded" role="region" aria-label="Table of boundary values" tabindex="0"><table class="stacked">
<thead><tr><th class="text">Comparison</th><th class="text">Side</th><th class="text">Operands</th><th class="text">Test</th></tr></thead>
<tbody>
@for(var row : results.boundaryValues().stream().limit(MachineReport.MAX_ROWS).toList())
<tr><td class="long"><code>${row.comparison()}</code> on ${row.where()}</td><td class="text">${row.side()}</td><td class="text">${String.join(" and ", row.operands())}</td><td class="text">@if(row.test().isEmpty())no test@else<a href="#${row.test()}">${row.test()}</a>@endif</td></tr>
@endfor
</tbody>
</table></div>
</section>
@endif
<section id="tests">
  <h2>Tests</h2>
  @if(results.tests().size() > MachineReport.MAX_ROWS)<p class="muted">These are the first of ${results.tests().size()}; machine.json has all.</p>@endif
  <div class="scroll bounded" role="region" aria-label="Table of tests" tabindex="0"><table class="stacked">
    <thead><tr><th class="text">Test</th><th class="text">Purpose, and steps with their arguments and fakes</th></tr></thead>
    <tbody>
    @for(var test : results.tests().stream().limit(MachineReport.MAX_ROWS).toList())
    <tr id="${test.id()}"><td class="text">${test.id()}</td><td class="long"><div class="why">${test.purpose()}</div><code>${test.steps()}</code></td></tr>
    @endfor
    </tbody>
  </table></div>
</section>
`, @`--depth ${limits.depth()} --paths ${limits.paths()} --bound ${limits.bound()} --length ${limits.length()} --elements ${limits.elements()} --solver-budget ${limits.solverBudget()}`)}