package org.tracts.atl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.ecore.xmi.impl.XMIResourceImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.mutation.Footprint;
import org.tracts.atl.mutation.Mutant;
import org.tracts.atl.mutation.Mutants;
import org.tracts.atl.mutation.MutationOperator;
import org.tracts.atl.syntax.AtlParser;

final class MutantsTest {
  private static final long BUDGET = 1_000_000;

  /** Each mutant of the operator that compiles, as "old => new". */
  private static List<String> changes(String text, MutationOperator operator) {
    Mutants mutants = new Mutants(Fixtures.compile(text));
    String whole = mutants.original().module().text();
    return mutants.all().stream()
        .filter(mutant -> mutant.operator() == operator && mutants.compile(mutant).isPresent())
        .map(
            mutant ->
                (whole.substring(mutant.span().start(), mutant.span().end())
                        + " => "
                        + mutant.replacement())
                    .strip())
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '`',
      textBlock =
          """
          CHANGE_OPERATOR   @ f.size < 2 and not f.hidden @ < => <=; < => >=; and => or; not f.hidden => f.hidden
          CHANGE_OPERATOR   @ f.size + f.size             @ + => -
          CHANGE_OPERATOR   @ 'n' + f.size = ''           @ = => <>
          DELETE_OPERAND    @ (f.size > 1)or(f.hidden)    @ (f.size > 1)or(f.hidden) => (f.size > 1); (f.size > 1)or(f.hidden) => f.hidden
          CHANGE_LITERAL    @ f.color = #blue             @ #blue => #plain; #blue => #red
          CHANGE_LITERAL    @ Sequence{0, 'a'}            @ 0 =>; 0 => 1; 0 => (-1); 'a' =>; 'a' => 'mutant'
          CHANGE_LITERAL    @ Disk!File.allInstancesFrom('IN')->size() * 1.5 @ 1.5 => 2.5
          CHANGE_TYPE       @ f.oclIsKindOf(Disk!Link)    @ Link => Item; Link => Folder; Link => File
          CHANGE_OPERATION  @ f.oclIsKindOf(Disk!Link) = f.oclIsKindOf(Disk!Item) @ oclIsKindOf => oclIsTypeOf
          CHANGE_OPERATION  @ f.tags->select(t | true)->first() @ select => reject; first => last
          DELETE_OPERATION  @ (f.tags)->select(t | true)->first().toUpper() @ ->select(t | true) =>; .toUpper() =>
          CHANGE_NAVIGATION @ f.small                     @ small => large
          DELETE_NAVIGATION @ f.parent.parent.name        @ .parent =>
          NEGATE_CONDITION  @ if f.size = 1 then 1 else 2 endif @ f.size = 1 => not (f.size = 1)
          """)
  void expressionsGetTheirMutants(MutationOperator operator, String expression, String expected) {
    String helpers =
        "helper context Disk!File def: small: Boolean = self.hidden;"
            + "helper context Disk!File def: large: Boolean = self.hidden;"
            + "helper context Disk!File def: label: String = self.name;";
    assertThat(
            changes(
                helpers
                    + "rule R { from f: Disk!File using { v: OclAny = "
                    + expression
                    + "; } to n: Graph!Node }",
                operator))
        .containsExactly(expected.split("; "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '`',
      textBlock =
          """
          DELETE_RULE            @ rule S extends R { from f: Disk!File (f.hidden) to n: Graph!Leaf } =>
          CHANGE_RULE            @ extends R =>; lazy rule L => unique lazy rule L
          DELETE_GUARD           @ f.size > 1 => true; f.hidden => true
          NEGATE_GUARD           @ f.size > 1 => not (f.size > 1); f.hidden => not f.hidden
          DELETE_ELEMENT         @ spare: Graph!Leaf =>
          DELETE_BINDING         @ name <- f.name =>; next <- thisModule.L(f) =>
          CHANGE_BINDING_FEATURE @ next => parent; next => part
          CHANGE_BINDING_VALUE   @ f.name => 'mutant'
          CHANGE_SOURCE_TYPE     @ File => Item; File => Sized; File => Item; File => Folder; File => Sized
          CHANGE_TARGET_TYPE     @ Node => Leaf; Leaf => Node; Leaf => Node; Node => Leaf
          """)
  void rulesGetTheirMutants(MutationOperator operator, String expected) {
    String module =
        """
        rule R {
          from f: Disk!File (f.size > 1)
          to n: Graph!Node (name <- f.name, next <- thisModule.L(f)), spare: Graph!Leaf
          do { n.count <- 1; }
        }
        rule S extends R { from f: Disk!File (f.hidden) to n: Graph!Leaf }
        lazy rule L { from f: Disk!File to n: Graph!Node }
        """;
    assertThat(changes(module, operator)).containsExactly(expected.split("; "));
  }

  @Test
  void aDeletedBranchLeavesTheNextStatementOutsideItsCondition() {
    assertThat(
            changes(
                "entrypoint rule E() { to n: Graph!Node do { if (false) n.count <- 1; 'x'.println(); } }",
                MutationOperator.DELETE_STATEMENT))
        .containsExactly("if (false) n.count <- 1; =>", "n.count <- 1; => {}");
  }

  @Test
  void librariesAreMutatedAndLinesKeepTheirNumbers() {
    Unit library =
        AtlParser.parse(
            "l.atl",
            "\uFEFFlibrary L;\r\nhelper def: a: Boolean = true -- 😀\r\n or\r\n false;\r\nhelper def: b: Integer = 7;");
    Mutants mutants = new Mutants(Fixtures.compile("uses L;", library));

    assertThat(mutants.all())
        .hasSize(7)
        .allSatisfy(
            mutant ->
                assertThat(
                        mutants
                            .compile(mutant)
                            .orElseThrow()
                            .libraries()
                            .get(0)
                            .helpers()
                            .get(1)
                            .span()
                            .line())
                    .isEqualTo(5));
  }

  /** The sample disk, and disks that lack its files, its links, its folders' content, or all. */
  private static Resource disk(String lacking) {
    Resource disk = Fixtures.disk();
    List<EObject> objects = new ArrayList<>();
    disk.getAllContents().forEachRemaining(objects::add);
    objects.stream()
        .filter(object -> object.eClass().getName().matches(lacking))
        .forEach(object -> EcoreUtil.delete(object, true));
    return disk;
  }

  private record Ran(Optional<Footprint> footprint, List<String> output) {}

  private static Ran run(AtlProgram program, String lacking) {
    Map<String, Resource> inputs =
        Fixtures.resources(program.module().inputs(), () -> disk(lacking));
    Map<String, Resource> outputs =
        Fixtures.resources(program.module().outputs(), XMIResourceImpl::new);
    Set<EClass> classes = new HashSet<>();
    inputs
        .values()
        .forEach(
            input ->
                input.getAllContents().forEachRemaining(object -> classes.add(object.eClass())));
    try {
      BitSet coverage =
          program.run(inputs, outputs, RunOptions.DEFAULT, new StepBudget(BUDGET)).coverage();
      return new Ran(
          Optional.of(new Footprint(coverage, classes)),
          outputs.values().stream().flatMap(output -> Fixtures.outline(output).stream()).toList());
    } catch (AtlRunException e) {
      return new Ran(Optional.empty(), List.of(e.getMessage()));
    }
  }

  @Test
  void aMutantThatARunDoesNotReachGivesTheSameOutput() throws IOException {
    Set<MutationOperator> spared = EnumSet.noneOf(MutationOperator.class);
    for (ModuleCase module : ModuleCase.all()) {
      if (module.expected().contains(": error:")) {
        continue;
      }
      Mutants mutants = new Mutants(module.compile());
      Map<Mutant, Optional<AtlProgram>> compiled = new IdentityHashMap<>();
      for (String lacking : List.of("", "File", "Link", "File|Link", ".*")) {
        Ran original = run(mutants.original(), lacking);
        for (Mutant mutant : mutants.all()) {
          if (original.footprint().filter(mutant.reach().negate()).isPresent()) {
            compiled
                .computeIfAbsent(mutant, mutants::compile)
                .ifPresent(
                    program -> {
                      assertThat(run(program, lacking).output())
                          .as("%s without %s: %s", module, lacking, mutant)
                          .isEqualTo(original.output());
                      spared.add(mutant.operator());
                    });
          }
        }
      }
    }
    assertThat(spared).containsExactly(MutationOperator.values());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "n->iterate(i; s: String = 'x' | s + s)",
        "n->iterate(i; s: OclAny = Sequence{1} | s->union(s))",
        "n->iterate(i; s: OclAny = 1 | Sequence{s, s})->flatten()",
        "n->iterate(i; s: OclAny = 1 | Tuple{a = s, b = Map{(1, s)}}).toString()",
        "n->forAll(a, b | n->forAll(c, d | n->forAll(e, f | true)))",
        "thisModule.twice(64)",
        "'ab'.repeat(2000000000)",
        "'a'.indent(2000000000)",
        "'a'.repeat(200).matches('(.*a){30}b')",
        "'a'.repeat(200).split('(.*a){30}b')",
        "'a'.repeat(200000).regexReplaceAll('a', 'b'.repeat(200000))"
      })
  void theBudgetEndsWhatWouldFillTheHeapOrNeverEnd(String expression) {
    AtlProgram plain =
        Fixtures.compile(
            "helper def: twice(n: Integer): Integer = if n = 0 then 0 else thisModule.twice(n - 1) + thisModule.twice(n - 1) endif;"
                + "helper def: v: OclAny = let n: OclAny = '"
                + "x".repeat(64)
                + "'.toSequence() in "
                + expression
                + ";");
    StepBudget meter = new StepBudget(BUDGET);

    assertThatThrownBy(
            () ->
                plain
                    .metered(plain.units())
                    .run(
                        Map.of("IN", Fixtures.disk()),
                        Map.of("OUT", new XMIResourceImpl()),
                        RunOptions.DEFAULT,
                        meter))
        .hasMessage("no result after 1000000 steps");
    assertThat(meter.steps()).isBetween(BUDGET, 2 * BUDGET);
  }
}
