package org.tracts.ocl.document;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.ocl.ecore.PropertyCallExp;
import org.eclipse.ocl.ecore.TupleLiteralExp;
import org.eclipse.ocl.ecore.TupleType;
import org.eclipse.ocl.expressions.OCLExpression;
import org.tracts.input.BadInputException;
import org.tracts.ocl.Expression;
import org.tracts.ocl.Invariant;
import org.tracts.ocl.OclText;
import org.tracts.ocl.parser.ExpressionParser;
import org.tracts.ocl.parser.Token;
import org.tracts.ocl.parser.TokenLists;

/**
 * Parses an invariant. It is Boolean or, as Pivot OCL allows, a tuple of a {@code status} and a
 * {@code message}. Its {@code severity} is passed over: a warning is broken as an error is.
 */
record InvariantParser(ExpressionParser parser, Declaration.Invariant declared) {
  private static final String STATUS = "status";
  private static final String MESSAGE = "message";

  Invariant parse(String name) {
    List<Token> tokens = declared.body();
    Expression written = parse(declared.text(), tokens);
    Expression body = written;
    Optional<Expression> message = Optional.empty();
    OCLExpression<EClassifier> tuple =
        written.tree() instanceof PropertyCallExp call
                && call.getReferredProperty().getName().equals(STATUS)
            ? call.getSource()
            : written.tree();
    if (tuple instanceof TupleLiteralExp literal) {
      // The status is taken alone, so that the solver never meets the message.
      body = part(written, literal, STATUS).orElse(written);
      message = part(written, literal, MESSAGE);
    } else if (written.tree().getType() instanceof TupleType type
        && type.getEStructuralFeature(STATUS) != null) {
      body = parse(declared.text(), select(tokens, STATUS));
      message = ifReadable(select(tokens, MESSAGE));
    } else {
      message = besideStatus(tokens);
    }
    if (!parser.isBoolean(body.tree().getType())) {
      throw new BadInputException(
          body.position(),
          "an invariant must be Boolean, but this is "
              + body.tree().getType().getName()
              + (body.tree().getType() instanceof TupleType ? ", which has no 'status'" : ""));
    }
    if (declared.message().isPresent()) {
      message = declared.message().map(given -> parse(given.text(), given.tokens()));
    }
    return new Invariant(
        name, (EClass) declared.context(), declared.side(), body, message, written, false);
  }

  private static Optional<Expression> part(Expression whole, TupleLiteralExp tuple, String name) {
    return tuple.getPart().stream()
        .filter(part -> part.getName().equals(name))
        .findFirst()
        .map(part -> new Expression(part.getValue(), whole.text(), whole.words()));
  }

  /** The message of a tuple whose status ends the expression, as after a {@code let}. */
  private Optional<Expression> besideStatus(List<Token> tokens) {
    int last = tokens.size() - 1;
    while (last > 0 && tokens.get(last).is(")")) {
      last--;
    }
    if (last < 2
        || !tokens.get(last).is(STATUS)
        || !tokens.get(last - 1).is(".")
        || !tokens.get(last - 2).closes()) {
      return Optional.empty();
    }
    List<Token> other = new ArrayList<>(tokens);
    other.set(last, tokens.get(last).with(MESSAGE));
    return ifReadable(other);
  }

  private static List<Token> select(List<Token> tuple, String part) {
    List<Token> tokens = new ArrayList<>(List.of(tuple.get(0).with("(")));
    tokens.addAll(tuple);
    tokens.addAll(TokenLists.of(tuple.get(tuple.size() - 1), ") . " + part));
    return tokens;
  }

  /** A tuple need not have a message. */
  private Optional<Expression> ifReadable(List<Token> tokens) {
    try {
      return Optional.of(parse(declared.text(), tokens));
    } catch (BadInputException e) {
      return Optional.empty();
    }
  }

  private Expression parse(OclText text, List<Token> tokens) {
    return parser.parse(text, tokens, parser.lookup(declared.namespace(), declared.context()));
  }
}
