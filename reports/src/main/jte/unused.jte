@import org.tracts.reports.*
@import org.tracts.results.*
@param String side
@param String user
@param Unused unused
<div class="card">
  <h3>${side}: ${NumberFormats.count(unused.total() - unused.count())} of ${NumberFormats.count(unused.total())} used</h3>
  @if(unused.count() == 0)
  <p class="muted">Every concrete class, stored feature and literal was used by ${user}.</p>
  @else
  <p class="muted">Never used by ${user}:</p>
  <dl class="facts">
    @if(!unused.classes().isEmpty())<dt>Classes</dt><dd>${String.join(", ", unused.classes())}</dd>@endif
    @if(!unused.features().isEmpty())<dt>Features</dt><dd>${String.join(", ", unused.features())}</dd>@endif
    @if(!unused.literals().isEmpty())<dt>Literals</dt><dd>${String.join(", ", unused.literals())}</dd>@endif
  </dl>
  @endif
</div>
