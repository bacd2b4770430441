@import org.tracts.reports.*
@import org.tracts.results.*
@param ObjectDiagram picture
@param String name
!{var diagram = DiagramLayout.of(picture);}
<figure>
  <figcaption>${name}@if(picture.omitted() > 0) <span class="muted">(${NumberFormats.count(picture.omitted(), "object")} not shown)</span>@endif</figcaption>
  <div class="canvas" role="region" aria-label="${name} diagram" tabindex="0">
    @if(picture.boxes().isEmpty())
    <p class="muted">This model is empty.</p>
    @else
    <svg class="diagram" width="${diagram.width()}" height="${diagram.height()}" viewBox="0 0 ${diagram.width()} ${diagram.height()}">
      @for(var node : diagram.nodes())
      <g class="object ${Wording.word(node.box().role())}" role="img" transform="translate(${node.x()} ${node.y()})">
        <title>${node.description()}</title>
        <rect width="${node.width()}" height="${node.height()}" rx="4"></rect>
        <text class="type" x="${Diagram.PADDING}" y="${Diagram.ROW}">${node.title()}</text>
        <text class="path" x="${Diagram.PADDING}" y="${2 * Diagram.ROW}">${node.rows().get(0)}</text>
        @if(node.rows().size() > 1)<line x2="${node.width()}" y1="${2 * Diagram.ROW + 7}" y2="${2 * Diagram.ROW + 7}"></line>@endif
        @for(int row = 1; row < node.rows().size(); row++)
        <text x="${Diagram.PADDING}" y="${(row + 2) * Diagram.ROW + 7}">${node.rows().get(row)}</text>
        @endfor
      </g>
      @endfor
      @for(var edge : diagram.edges())
      !{var from = picture.boxes().get(edge.line().from()); var to = picture.boxes().get(edge.line().to());}
      <g class="link" role="img">
        <title>${edge.line().label()} from ${from.type()} ${from.path()} to ${to.type()} ${to.path()}</title>
        <polyline class="${edge.line().containment() ? "holds" : "refers"}" points="${edge.points()}"></polyline>
        <text x="${edge.x()}" y="${edge.y() + 12}">${edge.line().label()}</text>
      </g>
      @endfor
    </svg>
    @endif
  </div>
</figure>
