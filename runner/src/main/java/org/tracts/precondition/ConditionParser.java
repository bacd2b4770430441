package org.tracts.precondition;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.emf.ecore.EClass;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.ocl.Dialect;
import org.tracts.ocl.Expression;
import org.tracts.ocl.Invariant;
import org.tracts.ocl.OclText;
import org.tracts.ocl.Side;
import org.tracts.ocl.document.OclReader;
import org.tracts.ocl.print.Formula;
import org.tracts.ocl.print.Implication;
import org.tracts.tract.Tract;

/** Parses formulas about the source of a tract, each once. It is for one thread. */
final class ConditionParser {
  private final OclReader reader;
  private final Position place;
  private final Map<Implication, SourceCondition> parsed = new HashMap<>();

  ConditionParser(Tract tract) {
    reader = new OclReader(tract.source().metamodel(), Optional.empty(), note -> {});
    reader.compile(Map.of());
    place = Position.of(tract.file());
  }

  SourceCondition parse(EClass context, Formula formula) {
    return parsed.computeIfAbsent(
        new Implication(context, formula),
        key -> new SourceCondition(context, formula, expression(context, formula)));
  }

  private Optional<Expression> expression(EClass context, Formula formula) {
    try {
      OclText text = new OclText(formula.toString(), offset -> place, Dialect.PIVOT);
      return Optional.of(reader.about(context, List.of(), false, text));
    } catch (BadInputException illTyped) {
      return Optional.empty();
    }
  }

  Optional<Invariant> invariant(Implication whole) {
    return parse(whole.context(), whole.body())
        .parsed
        .map(
            body ->
                new Invariant(
                    body.words(),
                    whole.context(),
                    Side.SOURCE,
                    body,
                    Optional.empty(),
                    body,
                    false));
  }
}
