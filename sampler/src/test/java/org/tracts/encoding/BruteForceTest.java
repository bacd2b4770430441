package org.tracts.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.tracts.io.ModelFiles;
import org.tracts.io.XmiResource;
import org.tracts.judge.Judge;
import org.tracts.model.Model;
import org.tracts.scope.Range;
import org.tracts.scope.ScopeCheck;
import org.tracts.strata.FixedCountProblem;
import org.tracts.testing.Sketch;
import org.tracts.tract.Tract;
import org.tracts.universe.ModelDecoder;

/** Holds the circuit against EMF and Eclipse OCL on every assignment, and counts the models. */
class BruteForceTest {
  static Stream<Arguments> metamodels() {
    return Stream.of(
        // Cayley's formula, with the root free: 4^3.
        Arguments.of(
            64, new Sketch("class Node { val Node[*] kids; }", "", "scope: {objects: {Node: 4}}")),
        // Catalan's 5 shapes, labelled in 3! ways.
        Arguments.of(
            30,
            new Sketch(
                "class Node { val Node left; val Node right; }",
                "",
                "scope: {objects: {Node: 3}}")),
        // The labelled acyclic graphs on 3 nodes.
        Arguments.of(
            25,
            new Sketch(
                "class Node { !ordered ref Node[*] next; }",
                "",
                "scope: {objects: {Node: 3}, acyclic: Node.next}")),
        Arguments.of(
            25,
            new Sketch(
                "class Node { !ordered ref Node[*] next; }",
                "context Node inv: next->closure(next)->excludes(self)",
                "scope: {objects: {Node: 3}}")),
        // One to one: 3!.
        Arguments.of(
            6,
            new Sketch(
                "class A { ref B[1]#a b; } class B { ref A[1]#b a; }",
                "",
                "scope: {objects: {A: 3, B: 3}}")),
        // The 0-1 matrices of 2 by 3 with no empty row or column.
        Arguments.of(
            25,
            new Sketch(
                "class A { !ordered ref B[+]#as bs; } class B { !ordered ref A[+]#bs as; }",
                "",
                "scope: {objects: {A: 2, B: 3}}")),
        // Each of 2 parts in one of 2 wholes, or 1 of them a root.
        Arguments.of(
            8,
            new Sketch(
                "class Whole { val Part[*] parts; } class Part {}",
                "",
                "scope: {objects: {Whole: 2, Part: 2}, roots: {Whole: 2, Part: 0..1}}")),
        // IDs differ across subclasses: 3 * 2 * 1.
        Arguments.of(
            6,
            new Sketch(
                "class A { id attr String[1] key; } class B extends A {}",
                "",
                "scope: {objects: {A: 2, B: 1}, values: {A.key: [x, y, z]}}")),
        // x + y = 4 with x < y, over 0..4; the enumeration is then fixed by x.
        Arguments.of(
            2,
            new Sketch(
                "enum Size { small; large; } class P { attr int[1] x; attr int[1] y; attr Size[1] size; }",
                "context P inv: x + y = 4 and x < y inv: (size = Size::small) = (x = 0)",
                "scope: {values: {P.x: 0..4, P.y: 0..4}}")),
        // Two runs of numbers and one apart, out of order: 5..24 meet 45..64, and -7 meets 33.
        Arguments.of(
            21,
            new Sketch(
                "class P { attr int[1] x; attr int[1] y; }",
                "context P inv: x + 40 = y and x <> y",
                "scope: {values: {P.x: &x [30..64, -7, 5..24], P.y: *x}}")),
        // Overflow would make 2^40 * 2^20 wrap to 0 in 32 bits.
        Arguments.of(
            1,
            new Sketch(
                "class P { attr long[1] x; }",
                "context P inv: x * 1048576 > 0",
                "scope: {values: {P.x: [0, 1099511627776, -1]}}")));
  }

  @ParameterizedTest
  @MethodSource("metamodels")
  void theCircuitAcceptsJustTheValidModels(int expected, Sketch sketch, @TempDir Path folder) {
    Tract tract = sketch.read(folder);
    int[] counts =
        tract.scope().classes().stream()
            .mapToInt(
                type ->
                    tract.scope().declared().objects().getOrDefault(type, new Range(1, 1)).max())
            .toArray();
    FixedCountProblem problem =
        new FixedCountProblem(tract, new EncodingCache(), counts, List.of());
    int[] accepted = {0};
    Assignments.forEach(
        problem,
        values -> {
          boolean circuit =
              Assignments.accepted(problem, values, problem.netlist().evaluate(values));
          accepted[0] += circuit ? 1 : 0;
          // EMF's setters undo one link for another, so a rejected assignment may build a valid
          // model.
          if (circuit || !tract.source().all().isEmpty()) {
            XmiResource resource =
                ModelFiles.newResource(tract.source().metamodel(), Path.of("model.xmi"));
            resource
                .getContents()
                .addAll(ModelDecoder.assemble(problem.layout(), values, new SplittableRandom(0)));
            Model model = new Model(resource.getContents());
            boolean valid =
                new Judge(tract).source(model).holds()
                    && ScopeCheck.breaches(tract.scope(), model).isEmpty();
            assertThat(valid).as(Arrays.toString(values)).isEqualTo(circuit);
          }
        });
    assertThat(accepted[0]).isEqualTo(expected);
  }
}
