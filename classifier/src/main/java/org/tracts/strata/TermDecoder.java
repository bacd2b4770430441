package org.tracts.strata;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kodkod.engine.bool.BooleanValue;
import org.tracts.circuit.BitVector;
import org.tracts.circuit.Gates;
import org.tracts.circuit.SatSolver;
import org.tracts.encoding.Encoding;
import org.tracts.input.BadInputException;
import org.tracts.tract.Term;
import org.tracts.tract.TermValue;

/**
 * Reads a term's value off the solver's solutions. Where the term is unknown a model may be in any
 * of its strata, so the solver picks the value, and the model only has to allow it.
 */
final class TermDecoder {
  private final ModelFinder finder;
  private final Term term;
  private final Map<TermValue, Integer> picks = new LinkedHashMap<>();
  private final List<Integer> digits = new ArrayList<>();

  TermDecoder(ModelFinder finder, Term term) {
    this.finder = finder;
    this.term = term;
    Encoding encoding = finder.encoding();
    if (term.isOpen()) {
      BitVector number = encoding.number(term);
      BooleanValue unknown = encoding.doubts().getOrDefault(term.name(), Gates.FALSE);
      if (unknown != Gates.FALSE
          && finder.solve(List.of(finder.watched(unknown))) != SatSolver.Answer.UNSATISFIABLE) {
        Encoding.Doubt doubt = encoding.reasons().get(term.name());
        String effect = ", so the solver cannot find the values of '" + term.name() + "'";
        throw new BadInputException(
            doubt.position().get(), doubt.cause() + effect + "; give the term bins");
      }
      IntStream.range(0, number.width()).forEach(i -> digits.add(finder.watched(number.bit(i))));
      picks.put(TermValue.UNDEFINED, finder.watched(encoding.mayBe(term, TermValue.UNDEFINED)));
      return;
    }
    for (TermValue value :
        Stream.concat(term.values().stream(), Stream.of(TermValue.UNDEFINED)).toList()) {
      picks.put(value, finder.freeLiteral());
      finder.solver().require(picks.get(value) ^ 1, finder.watched(encoding.mayBe(term, value)));
    }
    finder.solver().require(picks.values().stream().mapToInt(literal -> literal).toArray());
  }

  /** The value in the last solution. */
  TermValue value() {
    for (Map.Entry<TermValue, Integer> pick : picks.entrySet()) {
      if (finder.solver().holds(pick.getValue())) {
        return pick.getKey();
      }
    }
    long number = 0;
    for (int i = 0; i < Long.SIZE; i++) {
      number |= finder.solver().holds(digits.get(Math.min(i, digits.size() - 1))) ? 1L << i : 0;
    }
    return new TermValue.Bin(number, number);
  }

  /** The literal that holds in the solutions with this value. */
  int is(TermValue value) {
    return picks.containsKey(value)
        ? picks.get(value)
        : finder.watched(finder.encoding().mayBe(term, value));
  }
}
