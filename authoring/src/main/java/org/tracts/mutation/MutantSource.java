package org.tracts.mutation;

import java.util.Optional;
import java.util.function.Predicate;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.ast.Span;
import org.tracts.atl.mutation.Footprint;
import org.tracts.atl.mutation.Mutant;
import org.tracts.atl.mutation.Mutants;

/** Where the mutants of a module come from. Threads may share it. */
interface MutantSource {

  /**
   * A mutant that compiles.
   *
   * @param file with the line and column, where the text that it replaces begins
   * @param reach false only of runs that it would repeat step for step
   */
  record Variant(
      String operator,
      String file,
      int line,
      int column,
      String original,
      String replacement,
      Predicate<Footprint> reach,
      AtlProgram program) {}

  /** The metered program of which they are variants. */
  AtlProgram original();

  int size();

  /** Empty if the one with this index is discarded. */
  Optional<Variant> variant(int index);

  /** Those that the mutation operators make. */
  record Generated(Mutants mutants) implements MutantSource {
    @Override
    public AtlProgram original() {
      return mutants.original();
    }

    @Override
    public int size() {
      return mutants.all().size();
    }

    @Override
    public Optional<Variant> variant(int index) {
      Mutant mutant = mutants.all().get(index);
      Span span = mutant.span();
      String text =
          original().units().get(mutant.unit()).text().substring(span.start(), span.end());
      return mutants
          .compile(mutant)
          .map(
              program ->
                  new Variant(
                      mutant.operator().word(),
                      span.file(),
                      span.line(),
                      span.column(),
                      text,
                      mutant.replacement(),
                      mutant.reach(),
                      program));
    }
  }
}
