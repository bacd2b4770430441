@import org.tracts.input.Words
@import org.tracts.reports.*
@import org.tracts.results.*
@param Run run
@param ListingLinks links
@param java.nio.file.Path folder
!{var causes = RankedCause.of(run); var all = CauseText.assumeAll(run, folder);}
!{var unfolded = RankedCause.foremost(causes, HtmlReport.UNFOLDED); var inFull = RankedCause.foremost(causes, HtmlReport.SHOWN_IN_FULL);}
<section aria-labelledby="causes">
  <h2 id="causes">${CauseText.summary(run.results())}</h2>
  @if(causes.size() > 1)
  <p class="muted">The likeliest to be real come first: those that an example shows, then those one or two edits from an example, then the rest by their count.</p>
  <div class="card">
    <ol class="overview">
      @for(var ranked : causes)
      <li>
        <a href="#${ranked.anchor()}">${ranked.cause().title()}</a>@template.standing(ranked)
        <span class="muted">${CauseText.count(ranked)} · <span class="${ranked.cause().nearness().far() ? null : "near"}">${CauseText.rank(ranked)}</span>@if(ranked.precondition().isPresent()) · has a precondition@endif</span>
        <code>${Words.cut(ranked.first().message(), HtmlReport.BRIEF_MESSAGE)}</code>
      </li>
      @endfor
    </ol>
    @if(all.isPresent())
    @template.command("To assume all " + CauseText.avoidable(run) + " preconditions", all.get())
    @endif
  </div>
  @endif
  @if(causes.size() > HtmlReport.SHOWN_IN_FULL)
  <p class="muted">Only ${HtmlReport.SHOWN_IN_FULL} show their models; the others link to theirs.</p>
  @endif
  @for(var ranked : causes)
  @template.cause(run, ranked, links, folder, unfolded.contains(ranked), inFull.contains(ranked))
  @endfor
</section>
