@import org.tracts.reports.*
@import org.tracts.results.*
@param Census draws
@param Census examples
!{boolean compared = examples.models() > 0; var shares = CensusPlot.ofClasses(draws, examples); var classes = CensusPlot.classes(draws, examples);}
<section aria-labelledby="draws">
  <h2 id="draws">${compared ? "Draws and examples" : "Draws"}</h2>
  <p class="muted">The draws that were run are ${CensusPlot.summary(draws)}.@if(compared) The examples are ${CensusPlot.summary(examples)}.@endif</p>
  <div class="pair">
    @template.plot(CensusPlot.ofSizes(draws, examples), "Sizes, as shares of the models", "Objects", compared)
    @template.plot(shares, "Classes, as shares of the objects", "Class", compared)
  </div>
  @if(classes.size() > shares.bars().size())
  <details><summary>All ${NumberFormats.count(classes.size())} classes</summary>
    @template.plot(new CensusPlot(classes, Math.max(classes.get(0).draws(), classes.get(0).examples())), "Every class that has an object", "Class", compared)
  </details>
  @endif
</section>
