@import org.tracts.pages.ControlCharacters
@import org.tracts.reports.*
@import org.tracts.results.*
@param Run run
@param Failure failure
@param ListingLinks links
@param java.nio.file.Path folder
@param boolean inFull
!{var example = run.examples().get(failure.id()); var explanation = example.explanation(); var pictures = explanation.pictures();}
<dl class="facts">
  <dt>Failure</dt><dd>${Wording.title(failure.kind(), failure.place())} on ${Wording.spread(run, failure)}@if(failure.estimate() != null && failure.count() > 0); rate ${Wording.rate(failure.estimate())}@endif</dd>
  <dt>Model</dt><dd><a href="${failure.minimal()}">source.xmi</a>: ${Wording.shrinking(failure.shrinking())}</dd>
</dl>
@if(inFull && !pictures.isEmpty())
<div class="pair">
  @template.diagram(pictures.get(0), "Source")
  @if(pictures.size() > 1)
  @template.diagram(pictures.get(1), Wording.secondPicture(failure.kind()))
  @endif
  @if(pictures.size() > 2)
  @template.diagram(pictures.get(2), "After the round trip")
  @endif
</div>
@if(pictures.stream().flatMap(picture -> picture.boxes().stream()).anyMatch(box -> box.role() != ObjectDiagram.Role.NONE))
<p class="muted">✗ with a thick border: the violating object. ▸ with a dashed border: named in the explanation.</p>
@endif
@endif
@if(!explanation.reasons().isEmpty())
<h4>Why</h4>
<ol class="reasons">
  @for(var reason : explanation.reasons())
  <li style="margin-left: ${reason.depth()}rem">
    <code class="part">${reason.expression()}</code> ${ControlCharacters.line(reason.outcome())} <small class="muted">${reason.position()}</small>
    @for(var value : reason.values())<code class="value">${ControlCharacters.line(value)}</code>@endfor
  </li>
  @endfor
</ol>
@endif
@if(inFull && !explanation.files().isEmpty())
<h4>Generated text <small class="muted">all of it is in <a href="${Failure.folder(failure.id())}target/">target/</a></small></h4>
@for(var file : explanation.files())
<details open="${file.atFault()}"><summary><code>${ControlCharacters.line(file.path())}</code></summary><pre tabindex="0">${"\n" + ControlCharacters.text(file.text()) + (file.cut() ? "\n…" : "")}</pre></details>
@endfor
@endif
@if(!example.finding().stack().isEmpty())
<details open="${explanation.suspects().isEmpty()}"><summary>Call stack</summary>
<ol class="stack" aria-label="Call stack, innermost first">
  @for(var site : example.finding().stack())<li>at @template.site(links, site)</li>@endfor
</ol>
</details>
@endif
@if(!explanation.suspects().isEmpty())
<h4>Suspects, the likeliest first</h4>
<ol class="suspects">
  @for(var suspect : explanation.suspects())
  <li><b>@template.site(links, suspect.site())</b> ${suspect.why()}@if(!suspect.text().isEmpty())<code class="value">${suspect.text()}</code>@endif</li>
  @endfor
</ol>
@endif
@if(Shell.canCheck(run, failure))
@template.command("To see it again", Shell.check(run, failure, folder))
@endif
@if(inFull)
<details>
  <summary>The models as XMI</summary>
  <div class="pair">
    <div><h4>Source</h4><pre tabindex="0">${HtmlReport.excerpt(example.source())}</pre></div>
    @if(example.target().length > 0 && explanation.files().isEmpty())
    <div><h4>Target</h4><pre tabindex="0">${HtmlReport.excerpt(example.target())}</pre></div>
    @endif
  </div>
</details>
@endif
@if(!example.printed().isEmpty())
<details><summary>What the transformation printed</summary><pre tabindex="0">${example.printed()}</pre></details>
@endif
