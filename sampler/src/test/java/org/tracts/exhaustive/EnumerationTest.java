package org.tracts.exhaustive;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.input.Shard;
import org.tracts.io.ModelFiles;
import org.tracts.sampling.EnumerationOptions;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.suite.Enumeration;
import org.tracts.suite.Method;
import org.tracts.symmetry.ModelEquivalence;
import org.tracts.testing.Sketch;
import org.tracts.tract.Tract;

/** Counts that are known from elsewhere: the sequences are those of the OEIS, by their numbers. */
final class EnumerationTest {
  private static final String ASSOCIATION =
      """
      class Model { val Association[1] association; !ordered val End[*] end; }
      class Association { !ordered ref End[2..*] connection; }
      """;

  @TempDir private Path folder;

  private List<Enumerator.Member> classes(Sketch sketch, boolean orders) {
    Tract tract = sketch.read(folder);
    List<Enumerator.Member> members = new ArrayList<>();
    SamplingOptions sampling =
        SamplingOptions.of(SampleSize.DEFAULT, 0)
            .with(Method.EXHAUSTIVE, false, new EnumerationOptions(10_000, orders));
    assertThat(
            new Enumerator(tract, sampling, Shard.WHOLE, breaks -> true, members::add)
                .run(List.of())
                .end())
        .isEqualTo(Enumeration.End.COMPLETE);
    ModelEquivalence likeness = new ModelEquivalence(tract, orders);
    assertThat(
            members.stream()
                .map(
                    member ->
                        likeness.digest(
                            ModelFiles.read(
                                tract.source().metamodel(), Path.of("m.xmi"), member.xmi()))))
        .doesNotHaveDuplicates();
    List<Enumerator.Member> pruned = new ArrayList<>();
    new Enumerator(tract, sampling, Shard.WHOLE, List::isEmpty, pruned::add)
        .run(tract.source().invariants());
    assertThat(pruned).hasSize((int) valid(members));
    return members;
  }

  private static long valid(List<Enumerator.Member> members) {
    return members.stream().filter(member -> member.breaks().isEmpty()).count();
  }

  private static long labelled(List<Enumerator.Member> members) {
    return members.stream().mapToLong(member -> member.labellings().longValueExact()).sum();
  }

  @ParameterizedTest
  @CsvSource({"2, 2, 1", "3, 7, 3", "4, 21, 8", "5, 51, 17"})
  void endsWithInterchangeableNames(int n, int all, int valid) {
    List<Enumerator.Member> members =
        classes(
            new Sketch(
                ASSOCIATION + "class End { attr String[1] name; }",
                "context Association inv names: connection->forAll(a, b | a.name = b.name implies a = b)",
                "scope: {objects: {Model: 1, Association: 1, End: "
                    + n
                    + "}, values: {End.name: {any: "
                    + n
                    + "}}}"),
            false);
    assertThat(members).hasSize(all);
    assertThat(valid(members)).isEqualTo(valid);
    assertThat(labelled(members)).isEqualTo(((1 << n) - n - 1) * (long) Math.pow(n, n));
  }

  @ParameterizedTest
  @CsvSource({"2, 6, 3", "3, 28, 10", "4, 81, 22", "5, 186, 40"})
  void endsWithKindsOfAggregation(int n, int all, int valid) {
    List<Enumerator.Member> members =
        classes(
            new Sketch(
                ASSOCIATION
                    + "class End { attr Kind[1] kind; } enum Kind { none; aggregate; composite; }",
                """
                context Association
                inv atMostOne: connection->select(kind <> Kind::none)->size() <= 1
                inv nary: connection->size() >= 3 implies connection->forAll(kind = Kind::none)
                """,
                "scope: {objects: {Model: 1, Association: 1, End: " + n + "}}"),
            false);
    assertThat(members).hasSize(all);
    assertThat(valid(members)).isEqualTo(valid);
    assertThat(labelled(members)).isEqualTo(((1 << n) - n - 1) * (long) Math.pow(3, n));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '`',
      textBlock =
          """
          A000595 relations      @ class N { ref N[*] r; }            @                                         @ objects: {N: 3}                         @ false @ 104 @ 104 @ 512
          A000088 graphs         @ class N { ref N[*]#r r; }          @                                         @ objects: {N: 6}                         @ false @ 156 @ 156 @ 32768
          A001372 functions      @ class N { ref N[1] r; }            @                                         @ objects: {N: 5}                         @ false @ 47  @ 47  @ 3125
          A000041 permutations   @ class N { ref N[1]#b a; ref N[1]#a b; } @                                    @ objects: {N: 6}                         @ false @ 11  @ 11  @ 720
          A000081 rooted trees   @ class N { val N[*] r; }            @                                         @ objects: {N: 7}                         @ false @ 48  @ 48  @ 117649
          A000108 plane trees    @ class N { val N[*] r; }            @                                         @ objects: {N: 6}                         @ true  @ 42  @ 42  @ 30240
          an order that is read  @ class N { val N[*] r; }            @ r->isEmpty() or r->first().r->isEmpty() @ objects: {N: 4}                         @ false @ 5   @ 2   @ 120
          an unordered feature   @ class N { !ordered val N[*] r; }   @                                         @ objects: {N: 4}                         @ true  @ 4   @ 4   @ 64
          A003087 and A000112    @ class N { ref N[*] r; }            @ r->includesAll(r.r)                     @ objects: {N: 4}, acyclic: [N.r]         @ false @ 31  @ 16  @ 543
          A000110 partitions     @ class N { !unique attr int[4] a; } @                                         @ values: {N.a: {any: 4}}                 @ true  @ 15  @ 15  @ 256
          bags                   @ class N { !unique attr int[3] a; } @                                         @ values: {N.a: 1..3}                     @ false @ 10  @ 10  @ 10
          sets of any size       @ class N { attr int[0..3] a; }      @                                         @ values: {N.a: {any: 3}}                 @ false @ 4   @ 4   @ 8
          compared attributes    @ class N { attr int a; attr int b; } @ a = b                                  @ values: {N.a: {any: 3}, N.b: {any: 3}}  @ false @ 2   @ 1   @ 9
          values told apart      @ class N { attr int a; }            @ a > 1                                   @ values: {N.a: {any: 3}}                 @ false @ 3   @ 2   @ 3
          a value that is named  @ class N { attr String[1] a; }      @ a <> 'v1'                               @ values: {N.a: {any: 3}}                 @ false @ 2   @ 1   @ 3
          IDs                    @ class N { id attr String[1] a; }   @                                         @ objects: {N: 1..3}, values: {N.a: {any: 2}} @ false @ 2 @ 2 @ 4
          """)
  void knownCounts(
      String name,
      String classes,
      String invariant,
      String scope,
      boolean orders,
      int all,
      int valid,
      long labelled) {
    List<Enumerator.Member> members =
        classes(
            new Sketch(
                classes,
                invariant == null ? "" : "context N inv i: " + invariant,
                "scope: {" + scope + "}"),
            orders);
    assertThat(members).hasSize(all);
    assertThat(valid(members)).isEqualTo(valid);
    assertThat(labelled(members)).isEqualTo(labelled);
  }
}
