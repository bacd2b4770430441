@param org.tracts.machines.report.StateDiagram.Shape shape
<rect x="${shape.box().x()}" y="${shape.box().y()}" width="${shape.box().width()}" height="${shape.box().height()}" rx="6"></rect>
@for(var line : shape.lines())<text class="${line.style()}" x="${line.x()}" y="${line.y()}">${line.words()}</text>@endfor
