@import org.tracts.pages.GraphLayout
@import org.tracts.reports.*
@import org.tracts.results.*
@param ObjectDiagram model
@param String name
!{var diagram = SvgDiagram.of(model);}
<figure>
  <figcaption>${name}@if(model.omitted() > 0) <span class="muted">(${NumberFormats.count(model.omitted(), "object")} not shown)</span>@endif</figcaption>
  <div class="canvas" role="region" aria-label="${name} diagram" tabindex="0">
    @if(model.boxes().isEmpty())
    <p class="muted">This model is empty.</p>
    @else
    <svg class="diagram" width="${diagram.width()}" height="${diagram.height()}" viewBox="0 0 ${diagram.width()} ${diagram.height()}">
      @for(var node : diagram.nodes())
      <g class="object ${Wording.word(node.box().role())}" role="img" transform="translate(${node.at().x()} ${node.at().y()})">
        <title>${node.description()}</title>
        <rect width="${node.at().width()}" height="${node.at().height()}" rx="4"></rect>
        <text class="type" x="${GraphLayout.PADDING}" y="${SvgDiagram.ROW}">${node.title()}</text>
        <text class="path" x="${GraphLayout.PADDING}" y="${2 * SvgDiagram.ROW}">${node.rows().get(0)}</text>
        @if(node.rows().size() > 1)<line x2="${node.at().width()}" y1="${2 * SvgDiagram.ROW + 7}" y2="${2 * SvgDiagram.ROW + 7}"></line>@endif
        @for(int row = 1; row < node.rows().size(); row++)
        <text x="${GraphLayout.PADDING}" y="${(row + 2) * SvgDiagram.ROW + 7}">${node.rows().get(row)}</text>
        @endfor
      </g>
      @endfor
      @for(var edge : diagram.edges())
      !{var from = model.boxes().get(edge.line().from()); var to = model.boxes().get(edge.line().to());}
      <g class="link" role="img">
        <title>${edge.line().label()} from ${from.type()} ${from.path()} to ${to.type()} ${to.path()}</title>
        <polyline class="${edge.line().containment() ? "holds" : "refers"}" points="${edge.points()}"></polyline>
        <text x="${edge.label().x()}" y="${edge.label().y() + 12}">${edge.line().label()}</text>
      </g>
      @endfor
    </svg>
    @endif
  </div>
</figure>
