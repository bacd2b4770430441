package org.tracts.machines.uml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tracts.machines.Uml.attribute;
import static org.tracts.machines.Uml.derived;
import static org.tracts.machines.Uml.does;
import static org.tracts.machines.Uml.go;
import static org.tracts.machines.Uml.guard;
import static org.tracts.machines.Uml.machine;
import static org.tracts.machines.Uml.many;
import static org.tracts.machines.Uml.model;
import static org.tracts.machines.Uml.on;
import static org.tracts.machines.Uml.query;
import static org.tracts.machines.Uml.region;
import static org.tracts.machines.Uml.rule;
import static org.tracts.machines.Uml.signal;
import static org.tracts.machines.Uml.signals;
import static org.tracts.machines.Uml.state;
import static org.tracts.machines.Uml.typed;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.collect.Lists;
import org.tracts.machines.MachineFolder;
import org.tracts.machines.chart.Findings;
import org.tracts.machines.chart.Statechart;
import org.tracts.machines.flat.FlatMachine;
import org.tracts.machines.flat.Flattener;
import org.tracts.machines.report.MachineResults;
import org.tracts.machines.search.Criterion;
import org.tracts.machines.search.SearchLimits;
import org.tracts.machines.search.TestStep;
import org.tracts.machines.search.TestSuite;
import org.tracts.machines.solver.SmtSolver;
import org.tracts.machines.term.DataVariable;

/** Strings, collections, derived attributes and queries mean what OCL says. */
final class SolvedOclTest {
  private static final String VALUES =
      "xs = Sequence{3, 1, 3} and s = Set{2, 5} and o = OrderedSet{4, 2} and b = Bag{1, 2, 1} and none->isEmpty() and t.concat('.') = 'h\\u00e9llo.' and k = 2";

  private static final String CLAIMS =
"""
xs->size() = 3 and xs->notEmpty() and none->sum() = 0 and xs->sum() = 7 and xs->count(3) = 2
xs->includes(1) and xs->excludes(k) and s->includesAll(Set{k}) and s->excludesAll(xs) and not s->includesAll(xs)
xs->first() = 3 and o->last() = 2 and xs->at(k) = 1 and xs->indexOf(1) = 2 and xs->max() = 3 and s->min() = 2
xs->append(k) = Sequence{3, 1, 3, 2} and xs->prepend(k) = Sequence{2, 3, 1, 3} and xs <> Sequence{3, 3, 1}
o->append(4) = OrderedSet{2, 4} and o->including(4) = o and o->including(7)->last() = 7 and o->prepend(k)->first() = 2
s->including(k) = s and s->including(9)->size() = 3 and s->excluding(k) = Set{5} and s = Set{5, 2, 5}
b = Bag{2, 1, 1} and b <> Bag{1, 2, 2} and b->asSet() = Set{1, 2} and b->including(1)->count(1) = 3
xs->excluding(3) = Sequence{1} and xs->subSequence(k, 3) = Sequence{1, 3} and xs->asOrderedSet() = OrderedSet{3, 1}
s->union(Set{k, 7}) = Set{2, 5, 7} and s->union(b)->count(2) = 2 and s->intersection(b) = Set{2} and s - Set{k} = Set{5}
xs->includingAll(o->asSequence())->at(4) = 4 and xs->excludingAll(b) = Sequence{3, 3}
xs->forAll(x | x > 0) and not xs->forAll(x, y | x = y) and xs->exists(x, y | x + y = 4) and none->forAll(false)
xs->select(x | x > k) = Sequence{3, 3} and xs->reject(x | x > k)->first() = 1 and xs->one(x | x = 1)
s->collect(x | x.mod(3)) = Bag{2, 2} and s->isUnique(x | x) and not xs->isUnique(x | x) and Sequence{1..4}->sum() = 5 * k
(if k > 2 then xs else xs->excluding(1) endif)->last() = 3 and (let k = 7 in k) + k = 9
t.size() = 5 and t.concat('!') + t.at(k) = 'h\\u00e9llo!\\u00e9' and t.substring(3, 4) = 'll' and t <> 'hello'
t.indexOf('l') = 3 and t.indexOf('z') = 0 and t.startsWith('h') and t.endsWith('lo') and not t.endsWith('x' + t)
total = 9 and twice(total) = 18 and twice(twice(k)) = 8 and isLong()
""";

  @TempDir private Path folder;

  private static String with(String... members) {
    return model(
        signals("e f"),
        many("xs", "Sequence", "Integer"),
        many("s", "Set", "Integer"),
        many("o", "OrderedSet", "Integer"),
        many("b", "Bag", "Integer"),
        many("none", "Sequence", "Integer"),
        attribute("t", "String"),
        attribute("k", "Integer"),
        derived("total", "Integer", "xs->sum() + k"),
        query(
            "twice",
            "Integer",
            typed("ownedParameter", "k", "Integer"),
            rule("bodyCondition", "2 * k")),
        query("isLong", "Boolean", rule("postcondition", "result = (t.size() > 4)")),
        String.join("", members));
  }

  /** Only a feasible transition is in the flat machine. */
  @Test
  void eachClaimCanHoldAndCannotFail() {
    List<String> claims = CLAIMS.lines().toList();
    StringBuilder events = new StringBuilder();
    StringBuilder parts = new StringBuilder();
    for (int i = 0; i < claims.size(); i++) {
      events.append(signal("ask" + i));
      parts
          .append(state("Right" + i))
          .append(state("Wrong" + i))
          .append(
              go("A", "Right" + i, on("ask" + i), guard(VALUES + " and (" + claims.get(i) + ")")))
          .append(
              go(
                  "A",
                  "Wrong" + i,
                  on("ask" + i),
                  guard(VALUES + " and not (" + claims.get(i) + ")")));
    }
    String file =
        with(machine("M", region("A", state("A"), parts.toString())))
            .replace("</uml:Model>", events + "</uml:Model>");
    Findings findings = new Findings();

    try (SmtSolver solver = new SmtSolver(5_000_000, 100, 8)) {
      FlatMachine flat = Flattener.flatten(read(file, 3, findings), solver, findings);

      assertThat(findings.messages()).isEmpty();
      assertThat(Lists.tabulate(flat.states().size() - 2, i -> flat.name(i + 2)))
          .isEqualTo(Lists.tabulate(claims.size(), i -> "Right" + i));
    }
  }

  private Statechart read(String model, int elements, Findings findings) {
    return UmlReader.machines(new MachineFolder(folder).write("model.uml", model), Optional.empty())
        .get(0)
        .read(elements, findings);
  }

  private TestStep lastStep(String post, String... members) {
    String file =
        model(
            signal("e", attribute("x", "Integer")),
            String.join("", members),
            machine(
                "M",
                region(
                    "A",
                    state("A"),
                    state("B"),
                    go("A", "B", on("e"), guard("x = 7"), does("effect", post)))));
    SearchLimits limits = new SearchLimits(5, 10, 100, 8, 2, 500_000);
    try (SmtSolver solver = new SmtSolver(limits.solverBudget(), limits.bound(), limits.length())) {
      Findings findings = new Findings();
      Statechart chart = read(file, limits.elements(), findings);
      return TestSuite.generate(
              Flattener.flatten(chart, solver, findings), solver, List.of(Criterion.STATES), limits)
          .tests()
          .get(0)
          .get(1);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "s = s@pre->including(x); false",
        "s@pre->including(x) = s; false",
        "s->includes(x) and s->includes(1) and s->size() = 2; false",
        "s->includes(x) and s->includesAll(s@pre); true"
      })
  void theBoundNeverSettlesWhatAPostconditionLeavesOpen(String post, boolean open) {
    TestStep step = lastStep(post, many("s", "Set", "Integer", "Set{1}"));

    assertThat(step.adjustments().isEmpty()).isNotEqualTo(open);
    assertThat(step.expected().isEmpty()).isEqualTo(open);
    assertThat(step.checks().stream().anyMatch(check -> check.text().contains(post)))
        .isEqualTo(open);
  }

  @Test
  void anEquationOfCollectionsChangesOnlyItsLoneSide() {
    TestStep step =
        lastStep(
            "s = s@pre->including(k)",
            many("s", "Set", "Integer", "Set{1}"),
            attribute("k", "Integer", "4"));

    assertThat(step.edge().versions().keySet()).extracting(DataVariable::name).containsOnly("s");
  }

  @ParameterizedTest
  @CsvSource({"xs->size() > 3, --elements", "t.size() > 8, --length"})
  void aGoalPastABoundIsReachedOnceTheBoundIsRaised(String guard, String bound) {
    String file =
        with(
            machine("M", region("A", state("A"), state("B"), go("A", "B", on("e"), guard(guard)))));
    MachineFolder files = new MachineFolder(folder);

    MachineResults tight =
        files.results(file, "transitions", new SearchLimits(5, 10, 100, 8, 3, 500_000));
    MachineResults wide =
        files.results(file, "states", new SearchLimits(5, 10, 100, 9, 4, 500_000));

    assertThat(tight.findings())
        .anyMatch(
            finding -> finding.contains("fires in no test, within") && finding.endsWith(bound));
    assertThat(wide.goals())
        .extracting(MachineResults.GoalRow::status)
        .containsExactly("covered", "covered");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "orders->size() = 2; orders.size=2",
        "orders->isEmpty(); orders.size=0",
        "boss <> null; boss.size=1",
        "boss.oclIsUndefined(); boss.size=0",
        "isOpen(); isOpen=true",
        "boss.marks->sum() = 5 and boss.marks->size() = 1; boss.marks=[5]"
      })
  void linksAndWhatHasNoOclAreFaked(String guard, String fake) {
    String file =
        with(
            many("orders", "Set", "Owner"),
            attribute("boss", "Owner"),
            many("marks", "Bag", "Integer"),
            query("isOpen", "Boolean"),
            machine("M", region("A", state("A"), state("B"), go("A", "B", on("e"), guard(guard)))));

    assertThat(
            new MachineFolder(folder)
                .results(file, "states", MachineFolder.LIMITS)
                .tests()
                .get(0)
                .steps())
        .isEqualTo("start, e(" + fake + ")");
  }

  @Test
  void noTestEvaluatesWhatIsUndefined() {
    String file =
        with(
            query(
                "half",
                "Integer",
                typed("ownedParameter", "n", "Integer"),
                rule("precondition", "n > 40"),
                rule("bodyCondition", "n.div(2)")),
            machine(
                "M",
                region(
                    "A",
                    state("A"),
                    state("B"),
                    state("C"),
                    go("A", "B", on("e"), guard("xs->first() = 0 and xs->isEmpty()")),
                    go("A", "C", on("f"), guard("half(k) < 20")))));

    assertThat(new MachineFolder(folder).results(file, "states", MachineFolder.LIMITS).states())
        .extracting(MachineResults.StateRow::name)
        .containsExactly("A");
  }
}
