package org.tracts.atl.mutation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.ast.Helper;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Span;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.diagnostic.Diagnostic;
import org.tracts.atl.diagnostic.InvalidAtlException;
import org.tracts.atl.syntax.AtlParser;

/**
 * The mutants of a program. They depend on its text and metamodels alone. Threads may share this.
 */
public final class Mutants {
  private final AtlProgram original;
  private final List<Mutant> all = new ArrayList<>();

  public Mutants(AtlProgram program) {
    original = program.metered(program.units());
    ReachConditions conditions = new ReachConditions(original);
    Alternatives alternatives = new Alternatives(original);
    // What a superimposed module replaces never runs.
    Set<Span> running =
        Stream.concat(
                original.helpers().stream().map(Helper::span),
                original.module().rules().stream().map(Rule::span))
            .collect(Collectors.toSet());
    for (int index = 0; index < original.units().size(); index++) {
      Unit unit = original.units().get(index);
      MutantCollector collector = new MutantCollector(index, unit.text());
      ExpressionMutator expressions = new ExpressionMutator(collector, conditions, alternatives);
      unit.helpers().stream()
          .filter(helper -> running.contains(helper.span()))
          .forEach(helper -> expressions.mutate(helper.body()));
      unit.rules().stream()
          .filter(rule -> running.contains(rule.span()))
          .forEach(new RuleMutator(unit, collector, conditions, alternatives, expressions)::mutate);
      all.addAll(collector.mutants());
    }
  }

  /** The metered program, whose runs give a {@link Footprint}. */
  public AtlProgram original() {
    return original;
  }

  /** By file, and then in the order of the text. */
  public List<Mutant> all() {
    return Collections.unmodifiableList(all);
  }

  /**
   * The mutant as a metered program, unless the compiler finds fault with it. A new warning counts,
   * since ATL lets even an unknown feature pass, and such a mutant says nothing of a contract.
   */
  public Optional<AtlProgram> compile(Mutant mutant) {
    List<Unit> units = new ArrayList<>(original.units());
    Unit unit = units.get(mutant.unit());
    try {
      units.set(mutant.unit(), AtlParser.parse(unit.file(), mutant.applyTo(unit.text())));
      AtlProgram program = original.metered(units);
      List<String> added = new ArrayList<>(warnings(program));
      warnings(original).forEach(added::remove);
      return added.isEmpty() ? Optional.of(program) : Optional.empty();
    } catch (InvalidAtlException e) {
      return Optional.empty();
    }
  }

  private static List<String> warnings(AtlProgram program) {
    return program.warnings().stream().map(Diagnostic::message).toList();
  }
}
