@import org.tracts.reports.*
@param RankedCause ranked
@if(ranked.standing() != RankedCause.Standing.UNGATED) <span class="badge ${Wording.word(ranked.standing())}">${Wording.word(ranked.standing())}</span>@endif