@import org.tracts.reports.*
@import org.tracts.results.*
@param Run run
@param RankedCause ranked
@param ListingLinks links
@param java.nio.file.Path folder
@param boolean unfolded
@param boolean inFull
!{var cause = ranked.cause(); var first = ranked.first(); var line = CauseText.lineToMend(run, ranked);}
<article class="card cause" id="${ranked.anchor()}">
  <h3 id="${first.id()}">${ranked.number()}. ${cause.title()}@template.standing(ranked) <span class="muted">${CauseText.count(ranked)}@if(run.results().causes().size() > 1 || !cause.nearness().far()) · <span class="${cause.nearness().far() ? null : "near"}">${CauseText.rank(ranked)}</span>@endif</span></h3>
  @if(!cause.nearness().edits().isEmpty())
  <ul class="edits" aria-label="The edits">@for(var edit : cause.nearness().edits())<li>${edit}</li>@endfor</ul>
  @endif
  <p class="message">${first.message()}</p>
  <div class="choices">
    <div>
      <p><b>Mend</b> @if(ranked.suspect().isPresent())@template.site(links, ranked.suspect().get())@else the transformation@endif</p>
      @if(line.isPresent())<code class="value">${line.get()}</code>@endif
    </div>
    @if(ranked.precondition().isPresent())
    <div>
      <p><b>Or assume</b> this of every source, if no real model breaks it</p>
      <code class="value">${ranked.precondition().get()}</code>
      @template.command("To assume it", Shell.assume(run, cause.id(), folder))
    </div>
    @endif
  </div>
  <details class="failure" open="${unfolded}">
    <summary>The smallest failing model, and why it fails</summary>
    @template.failure(run, first, links, folder, inFull)
  </details>
  @if(!ranked.others().isEmpty())
  <details>
    <summary>${NumberFormats.count(ranked.others().size(), "other failure")} of this cause</summary>
    <ul class="others">
      @for(var other : ranked.others())
      <li id="${other.id()}">
        <b>${Wording.title(other.kind(), other.place())}</b> on ${Wording.spread(run, other)}@if(other.estimate() != null && other.count() > 0); rate ${Wording.rate(other.estimate())}@endif
        <code>${other.message()}</code>
        <a href="${other.minimal()}">source.xmi</a>: ${Wording.shrinking(other.shrinking())}@if(!other.suspects().isEmpty()) · first suspect: @template.site(links, other.suspects().get(0))@endif
      </li>
      @endfor
    </ul>
  </details>
  @endif
</article>
