@import org.tracts.reports.*
@import org.tracts.results.*
@param Run run
!{var rows = ConstraintRow.of(run); var broken = HeatMap.ofFailures(run); boolean remarks = rows.stream().anyMatch(row -> !row.remark().isEmpty());}
<section aria-labelledby="constraints">
  <h2 id="constraints">Constraints</h2>
  @if(rows.isEmpty())
  <p class="muted">No constraint on a target was to be checked.</p>
  @else
  <p class="muted">An object of a draw was tested if it met the constraint's condition: the left side of each <code>implies</code> held, and each outer <code>forAll</code> had an element. Of any other object the constraint asks nothing.</p>
  <div class="scroll bounded" role="region" aria-label="Table of constraints" tabindex="0">
    <table id="constraint-table">
      <thead><tr><th scope="col" class="text">Constraint</th><th scope="col">Objects tested</th><th scope="col">Draws with its context class</th><th scope="col">Draws that broke it</th>@if(remarks)<td></td>@endif</tr></thead>
      <tbody>
      @for(var row : rows)
      <tr class="${row.remark().isEmpty() ? null : "partly"}"><th scope="row" class="text">${row.name()}</th><td>${row.objects().isPresent() ? NumberFormats.count(row.objects().getAsLong()) : "not counted"}</td><td>${NumberFormats.count(row.draws())}</td><td class="${row.failed() > 0 ? "failed" : null}">${NumberFormats.count(row.failed())}</td>@if(remarks)<td class="why">${row.remark()}</td>@endif</tr>
      @endfor
      </tbody>
    </table>
  </div>
  @endif
  @if(!broken.columns().isEmpty())
  <h3>Failing draws by stratum</h3>
  <p class="muted">How many draws failed in each way.@if(!rows.isEmpty()) A dash marks a constraint whose context class had no instance in any checked model of that stratum.@endif</p>
  @template.heatmap(broken, "Failing draws by stratum and constraint", "bad")
  @endif
</section>
