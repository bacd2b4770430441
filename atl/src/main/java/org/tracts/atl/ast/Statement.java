package org.tracts.atl.ast;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A statement of a {@code do} block. */
public sealed interface Statement {
  Span span();

  /** This statement and all within it. */
  default Stream<Statement> descendants() {
    Stream<Statement> inner = Stream.empty();
    if (this instanceof Block block) {
      inner = block.statements().stream();
    } else if (this instanceof If choice) {
      inner = Stream.concat(Stream.of(choice.then()), choice.otherwise().stream());
    } else if (this instanceof For loop) {
      inner = Stream.of(loop.body());
    }
    return Stream.concat(Stream.of(this), inner.flatMap(Statement::descendants));
  }

  /** The outermost expressions whose values it reads. */
  default Stream<Expr> expressions() {
    if (this instanceof Block block) {
      return block.statements().stream().flatMap(Statement::expressions);
    } else if (this instanceof If choice) {
      return Stream.concat(
          Stream.of(choice.condition()),
          Stream.concat(Stream.of(choice.then()), choice.otherwise().stream())
              .flatMap(Statement::expressions));
    } else if (this instanceof For loop) {
      return Stream.concat(Stream.of(loop.collection()), loop.body().expressions());
    }
    return Stream.of(
        this instanceof Assign assignment ? assignment.value() : ((Evaluate) this).expression());
  }

  record Block(List<Statement> statements, Span span) implements Statement {}

  record If(Expr condition, Statement then, Optional<Statement> otherwise, Span span)
      implements Statement {}

  record For(Name iterator, Expr collection, Block body, Span span) implements Statement {}

  /** {@code target <- value}, or {@code target <:= value}, which replaces what was there. */
  record Assign(Expr target, boolean replaces, Expr value, Span span) implements Statement {}

  record Evaluate(Expr expression, Span span) implements Statement {}
}
