@import org.tracts.reports.*
@param HeatMap map
@param String label
@param String tone
<div class="scroll" role="region" aria-label="${label}" tabindex="0">
  <table class="heat ${tone}">
    <thead><tr>
      <th scope="col" class="text">Stratum</th><th scope="col">Drawn</th>
      @for(var column : map.columns())<th scope="col">${column}</th>@endfor
    </tr></thead>
    <tbody>
    @for(var line : map.lines())
    <tr>
      <th scope="row" class="text" title="${Wording.terms(line.row().stratum())}"><a href="#stratum-${line.row().number()}">${line.row().number()}</a> <span class="muted">${String.join(" · ", line.row().stratum().terms().values().stream().map(value -> value.asText()).toList())}</span></th>
      <td>${NumberFormats.count(line.row().result().runs())}</td>
      @for(var cell : line.cells())
      @if(cell.exercised())<td class="s${cell.shade()}">${NumberFormats.count(cell.count())}</td>@else<td class="s0"><span aria-hidden="true">–</span><span class="unseen">not exercised</span></td>@endif
      @endfor
    </tr>
    @endfor
    </tbody>
  </table>
</div>
