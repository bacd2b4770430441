package org.tracts.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.tracts.input.BadInputException;
import org.tracts.input.TextFile;
import org.tracts.io.ModelFiles;
import org.tracts.io.XmiResource;
import org.tracts.judge.Judge;
import org.tracts.model.Model;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Dialect;
import org.tracts.ocl.OclText;
import org.tracts.ocl.Side;
import org.tracts.ocl.document.OclReader;
import org.tracts.strata.FixedCountProblem;
import org.tracts.testing.Sketch;
import org.tracts.tract.Term;
import org.tracts.tract.TermValue;
import org.tracts.tract.TestCode;
import org.tracts.tract.Tract;
import org.tracts.universe.ModelDecoder;

/**
 * Holds the encoding of random OCL against the judge, in both dialects, on every model in a tiny
 * scope. The system property {@code expressions} sets how many are tried on each metamodel.
 */
class DifferentialTest {
  private static final int EXPRESSIONS = Integer.getInteger("expressions", 120);
  private static final int AT_ONCE = 20;
  private static final String ONLY_IN_USE =
      """
      E: <K:E>->single()
      R: <I>.sqrt()
      R: <R>.pow(2)
      I: <S>.split('c')->size()
      OrderedSet:E: <OrderedSet:E>->union(<OrderedSet:E>)
      """;
  private static final List<TermValue> VALUES =
      List.of(new TermValue.Truth(true), new TermValue.Truth(false), TermValue.UNDEFINED);

  record World(String name, Sketch sketch, String grammar) {
    @Override
    public String toString() {
      return name;
    }
  }

  static Stream<World> worlds() {
    return Stream.of(
        new World(
            "nulls, subclasses and recursion",
            new Sketch(
                "class Node { attr Integer n; ref Node next; } class Leaf extends Node {}",
                """
                context Node
                def: depth() : Integer = if next = null then 0 else next.depth() + 1 endif
                def: reaches(other : Node) : Boolean = self = other or next <> null and next.reaches(other)
                def: after : Set(Node) = next->collect(x | x.after->including(x))->asSet()
                def: steps(left : Integer) : Node = if left <= 0 then self else next.steps(left - 1) endif
                def: weight : Integer = 1
                context Leaf def: weight : Integer = n
                """,
                "scope: {objects: {Node: 1, Leaf: 1}, values: {Node.n: [null, 2, -1]}}"),
            """
            O: Leaf.allInstances()->any(true)
            K:O: Node.allInstances()->asK()
            O: *<O>.next
            O: *<O>?.next
            O: *<O>.steps(<I>)
            O: <O>.oclAsType(Leaf).oclAsType(Node)
            I: *<O>.n
            I: *<O>.depth()
            I: *<O>.weight
            B: *<O>.oclIsKindOf(Leaf)
            B: *<O>.oclIsTypeOf(Node)
            B: *<O>.reaches(<O>)
            B: <K:O>->selectByKind(Leaf)->notEmpty()
            B: <K:O>->selectByType(Node)->notEmpty()
            Set:O: *<O>.after
            Bag:I: *<Set:O>.n
            Bag:O: *<Bag:O>?.next
            """),
        new World(
            "order, strings and containers",
            new Sketch(
                "class Box { val Item[*] items; ref Item best; } class Item { attr String[1] s; }",
                "",
                "scope: {objects: {Box: 1, Item: 3}, values: {Item.s: [a, Bc]}}"),
            """
            O: *Box.allInstances()->any(true).best
            O: *Box.allInstances()->any(true).items->first()
            O: *<O>.oclContainer().oclAsType(Box).items->last()
            K:O: *Box.allInstances()->any(true).items->asK()
            K:O: Item.allInstances()->asK()
            S: *<O>.s
            I: *<O>.s.size()
            """),
        new World(
            "lists, reals, ranges and enumerations",
            new Sketch(
                """
                enum Role { lead; hand; }
                class Team { ref Person[*]#team members; !unique attr int[*] scores; attr double[1] rate; }
                class Person { ref Team#members team; } class Boss extends Person { attr Role[1] role; }
                """,
                "",
                "scope: {objects: {Team: 1, Person: 1, Boss: 1}, links: {Team.scores: 0..2}, values: {Team.scores: 1..2, Team.rate: [0.1, 2]}}"),
            """
            O: Boss.allInstances()->any(true).oclAsType(Person)
            O: *<O>.team.members->last()
            K:O: Person.allInstances()->asK()
            K:O: *Team.allInstances()->any(true).members->asK()
            K:I: *Team.allInstances()->any(true).scores->asK()
            I: *<O>.team.scores->at(1)
            R: *<O>.team.rate
            B: *<O>.oclAsType(Boss).role = #lead
            """),
        numbers());
  }

  private static World numbers() {
    return new World(
        "numbers that an int or a double does not hold",
        new Sketch(
            "class Sum { attr EBigDecimal[1] amount; attr long[1] n; attr float[1] f; attr EBigInteger[1] big; }",
            "context Sum def: share(part : Real) : Real = part * 0.1",
            """
                scope: {objects: {Sum: 1}, values: {
                  Sum.amount: ['0.10', '1234567890123456.01', '9007199254740993'],
                  Sum.n: [3, 9007199254740993, -9223372036854775808],
                  Sum.f: ['0.1', '-0.0', '0.0', '3000000000.5'], Sum.big: [2, 9223372036854775807]}}
                """),
        """
            O: Sum.allInstances()->any(true)
            K:O: Sum.allInstances()->asK()
            I: *<O>.n
            I: *<O>.big
            I: *<R>.round()
            I: 2147483647
            B: <I> < 18446744073709551616 or <B>
            I: '4294967296'.toInteger()
            R: *<O>.amount
            R: *<O>.f
            R: *<O>.share(<R>)
            R: 1234567890123456.01
            R: 9007199254740992.0
            R: <R> - <R>
            R: <R> / <R>
            R: <R>.max(<I>)
            R: Sequence{<R>, <R>}->sum()
            R: Bag{<R>, <R>}->min()
            R: Tuple{r = <R>}.r
            S: <R>.toString()
            B: *<R> = <R>
            B: *<I> < <R>
            B: *Set{<R>, <R>}->includes(<R>)
            B: *Sequence{<R>, <R>}->isUnique(r | r)
            B: *Set{<O>.f, <O>.f.abs()}->size() = 1
            B: *<I>.oclIsTypeOf(Integer)
            """);
  }

  static Stream<Arguments> worldsInEachDialect() {
    return Stream.of(Dialect.values())
        .flatMap(dialect -> worlds().map(world -> Arguments.of(world, dialect)));
  }

  @ParameterizedTest
  @MethodSource("worldsInEachDialect")
  void theCircuitAgreesWithTheJudgeOnEveryModel(World world, Dialect dialect, @TempDir Path folder)
      throws IOException {
    Tract tract = world.sketch().read(folder);
    OclReader reader = new OclReader(tract.source().metamodel(), Optional.empty(), note -> {});
    Path file = folder.resolve(dialect == Dialect.USE ? "rules.use" : "rules.ocl");
    reader.add(
        Files.writeString(file, world.sketch().invariants()), Side.SOURCE, new ArrayList<>());
    Definitions definitions = reader.compile(Map.of());
    String grammar = Files.readString(Path.of("src/test/resources/ocl.grammar")) + world.grammar();
    RandomOcl writer =
        new RandomOcl(
            dialect == Dialect.USE ? grammar + ONLY_IN_USE : grammar, Long.getLong("seed", 1));
    Tally tally = new Tally();
    for (int done = 0; done < EXPRESSIONS; done += AT_ONCE) {
      List<Term> terms = new ArrayList<>();
      while (terms.size() < AT_ONCE) {
        String text = writer.next("B", 1 + terms.size() % 3);
        try {
          terms.add(
              new Term(
                  text,
                  reader.query(OclText.of(new TextFile(file, text))),
                  VALUES.subList(0, 2),
                  Map.of()));
        } catch (BadInputException e) {
          tally.refused++;
        }
      }
      compare(
          new Tract(
              tract.name(),
              tract.file(),
              tract.source(),
              tract.target(),
              List.of(),
              definitions,
              tract.transformation(),
              tract.reference(),
              tract.expectations(),
              tract.population(),
              tract.scope(),
              terms,
              List.of(),
              OptionalInt.empty(),
              "",
              List.of(),
              TestCode.NONE),
          tally);
    }
    assertThat(tally.disagreements).isEmpty();
    // Neither a grammar that does not parse nor an encoder that leaves all to the judge may pass.
    assertThat(tally.refused).isLessThan(EXPRESSIONS / 4);
    // A recursion of USE's that comes back to an object is left to the judge.
    assertThat(tally.decided).isGreaterThan((dialect == Dialect.USE ? 1 : 4) * tally.open);
  }

  private static void compare(Tract tract, Tally tally) {
    int[] counts =
        tract.scope().classes().stream()
            .mapToInt(type -> tract.scope().objects(type).max())
            .toArray();
    FixedCountProblem problem =
        new FixedCountProblem(
            tract, new EncodingCache(), counts, Collections.nCopies(AT_ONCE, VALUES));
    Judge judge = new Judge(tract);
    SplittableRandom random = new SplittableRandom(0);
    Assignments.forEach(
        problem,
        values -> {
          IntPredicate holds = problem.netlist().evaluate(values);
          if (!Assignments.accepted(problem, values, holds)) {
            return;
          }
          XmiResource resource =
              ModelFiles.newResource(tract.source().metamodel(), Path.of("model.xmi"));
          resource.getContents().addAll(ModelDecoder.assemble(problem.layout(), values, random));
          List<TermValue> truth = judge.classify(new Model(resource.getContents()));
          for (int i = 0; i < AT_ONCE; i++) {
            int term = i;
            List<TermValue> possible =
                VALUES.stream().filter(value -> holds.test(problem.mayBe(term, value))).toList();
            boolean open = holds.test(problem.doubt(tract.terms().get(i).name()));
            tally.open += open ? 1 : 0;
            tally.decided += open ? 0 : 1;
            if (!possible.contains(truth.get(i)) || !open && possible.size() > 1) {
              tally.disagreements.putIfAbsent(
                  tract.terms().get(i).name(),
                  "judge " + truth.get(i) + ", circuit " + possible + "\n");
            }
          }
        });
  }

  private static final class Tally {
    private final Map<String, String> disagreements =
        new TreeMap<>(Comparator.comparingInt(String::length).thenComparing(text -> text));
    private long refused;
    private long decided;
    private long open;
  }
}
