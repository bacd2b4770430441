package org.tracts.atl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.function.Supplier;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.ecore.xmi.impl.XMIResourceImpl;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StepLimitTest {
  private static AtlProgram computing(String expression) {
    return Fixtures.compile(
        """
        helper def : twice(n : Integer) : Integer = if n = 0 then 0 else thisModule.twice(n - 1) + thisModule.twice(n - 1) endif;
        helper def : v : OclAny = let n : OclAny = 'x'.repeat(64).toSequence() in
        %s;"""
            .formatted(expression));
  }

  private static RunOptions within(long steps) {
    return new RunOptions(false, false, line -> {}, steps);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "thisModule.twice(64)",
        "n->forAll(a, b | n->forAll(c, d | true))",
        "n->iterate(i; s : String = 'x' | s + s)",
        "n->iterate(i; s : OclAny = Sequence{1} | s->union(s))",
        "n->collect(a | n->collect(b | Graph!Node.newInstance()))",
        "'a'.repeat(200).matches('(.*a){30}b')"
      })
  void whatWouldNeverEndStopsAtTheSamePlaceEachTime(String expression) {
    AtlProgram program = computing(expression);
    Supplier<AtlRunException> failure =
        () ->
            Assertions.assertThrows(
                AtlRunException.class, () -> Fixtures.run(program, within(20_000)));
    AtlRunException first = failure.get();
    assertThat(first).hasMessage("no result after 20,000 steps");
    assertThat(first.isOutOfSteps()).isTrue();
    assertThat(first.callStack()).last().extracting(site -> site.span().line()).isEqualTo(3);
    assertThat(failure.get().callStack()).isEqualTo(first.callStack());
  }

  @Test
  void pickingACollectionOutOfAnotherCostsNoCopy() {
    AtlProgram program =
        computing(
            "let m : OclAny = Map{(1, 'x'.repeat(8000).toSequence())} in n->collect(i | Sequence{m.get(1)}->first())");
    assertThat(Fixtures.run(program, within(20_000)).warnings()).isEmpty();
  }

  @Test
  void theDefaultGrowsWithTheModelAndZeroIsNoLimit() {
    // A long text is dear, so this spends many steps in little time.
    AtlProgram program = computing("'x'.repeat(17000000).size()");
    assertThatThrownBy(() -> Fixtures.run(program, RunOptions.DEFAULT))
        .hasMessage("no result after 2,052,430 steps");
    assertThat(Fixtures.run(program, within(0)).warnings()).isEmpty();
    Resource large = Fixtures.disk();
    for (int i = 0; i < 20; i++) {
      large.getContents().add(EcoreUtil.copy(large.getContents().get(0)));
    }
    assertThat(program.run(Map.of("IN", large), Map.of("OUT", new XMIResourceImpl())).warnings())
        .isEmpty();
  }
}
