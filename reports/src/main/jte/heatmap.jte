@import org.tracts.reports.*
@param HeatMap map
@param String label
@param String tone
<div class="scroll bounded" role="region" aria-label="${label}" tabindex="0">
  <table class="heat ${tone}${map.isCrowded() ? " crowded" : ""}">
    <thead><tr>
      <th scope="col" class="text">Stratum</th>
      @for(var term : map.terms())<th scope="col" class="text">${term}</th>@endfor
      <th scope="col">Drawn</th>
      @for(var column : map.columns())<th scope="col"><span>${column}</span></th>@endfor
    </tr></thead>
    <tbody>
    @for(var line : map.lines())
    <tr>
      <th scope="row" class="text"><a href="#stratum-${line.row().number()}">${line.row().number()}</a></th>
      @for(var term : map.terms())<td class="text">${line.row().stratum().terms().get(term).asText()}</td>@endfor
      <td>${NumberFormats.count(line.row().result().runs())}</td>
      @for(var cell : line.cells())
      @if(cell.exercised())<td class="s${cell.shade()}">${NumberFormats.count(cell.count())}</td>@else<td class="s0"><span aria-hidden="true">–</span><span class="unseen">not exercised</span></td>@endif
      @endfor
    </tr>
    @endfor
    </tbody>
  </table>
</div>
