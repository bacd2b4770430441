@import org.tracts.reports.*
@param CensusPlot plot
@param String title
@param String heading
@param boolean compared
<div class="card">
  <h3>${title}</h3>
  <table class="plot" aria-label="${title}">
    <thead><tr><th scope="col">${heading}</th><th scope="col" class="text">Draws</th>@if(compared)<th scope="col" class="text">Examples</th>@endif</tr></thead>
    <tbody>
    @for(var bar : plot.bars())
    <tr>
      <th scope="row">${bar.label()}</th>
      <td><span class="bar"><i class="good" style="width:${NumberFormats.length(0.65 * bar.draws() / plot.most())}"></i><small>${NumberFormats.percent(bar.draws())}</small></span></td>
      @if(compared)<td><span class="bar"><i class="real" style="width:${NumberFormats.length(0.65 * bar.examples() / plot.most())}"></i><small>${NumberFormats.percent(bar.examples())}</small></span></td>@endif
    </tr>
    @endfor
    </tbody>
  </table>
</div>
