package org.tracts.atl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.xmi.impl.XMIResourceImpl;
import org.junit.jupiter.api.Test;
import org.tracts.atl.trace.Origin;
import org.tracts.atl.trace.Trace;

class TraceTest {
  private static final String MODULE =
      """
      rule Link { from l : Disk!Link
        to n : Graph!Node (
          children <- thisModule.Copy(l.target),
          labels <- l.target.tags)
        do { n.count <- 7; } }
      lazy rule Copy { from f : Disk!File
        to leaf : Graph!Leaf (name <- f.name) }
      """;

  private static Trace trace(String module) {
    return Fixtures.run(Fixtures.compile(module), Fixtures.TRACING).trace().orElseThrow();
  }

  private static String describe(Origin origin) {
    return origin.rule()
        + ":"
        + origin.span().line()
        + " "
        + origin.sources().stream().map(source -> source.eClass().getName()).toList();
  }

  @Test
  void isKeptOnlyWhenAskedFor() {
    assertThat(Fixtures.run(Fixtures.compile(MODULE), RunOptions.DEFAULT).trace()).isEmpty();
  }

  @Test
  void namesTheMakerOfEachObjectAndValue() {
    Trace trace = trace(MODULE);
    assertThat(trace.creations())
        .extracting(c -> c.target().eClass().getName() + " " + describe(c.origin()))
        .containsExactly("Node Link:2 [Link]", "Leaf Copy:7 [File]");
    assertThat(trace.assignments())
        .extracting(a -> a.feature().getName() + " " + describe(a.origin()))
        .containsExactly(
            "name Copy:7 [File]",
            "children Link:3 [Link]",
            "labels Link:4 [Link]",
            "labels Link:4 [Link]",
            "count Link:5 [Link]");
    assertThat(trace.assignments())
        .extracting(Trace.Assignment::value)
        .containsSubsequence("a", "x", "y", 7);
  }

  @Test
  void refiningTracesBackToTheUntouchedInput() {
    AtlProgram program =
        Fixtures.compile(
            """
        module M; create OUT : Disk refining IN : Disk;
        rule Link { from l : Disk!Link to m : Disk!Link (name <- 'new') }
        """);
    Resource input = Fixtures.disk();
    Resource output = new XMIResourceImpl();
    Trace trace =
        program
            .run(Map.of("IN", input), Map.of("OUT", output), Fixtures.TRACING)
            .trace()
            .orElseThrow();
    assertThat(Fixtures.outline(input)).isEqualTo(Fixtures.outline(Fixtures.disk()));
    assertThat(trace.assignments())
        .singleElement()
        .satisfies(
            a -> {
              assertThat(a.target()).isSameAs(output.getEObject("//@items.2"));
              assertThat(a.origin().sources()).containsExactly(input.getEObject("//@items.2"));
            });
  }
}
