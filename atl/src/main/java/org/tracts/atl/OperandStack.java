package org.tracts.atl;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.value.EvaluationFault;

/**
 * Follows the height of EMFVM's operand stack while a rule or helper is compiled. The stack holds
 * 100 values. An expression statement leaves its value there, so a loop of them fills it.
 */
final class OperandStack {
  /** What lies below the value of a binding. */
  static final int BINDING = 3;

  private static final int CAPACITY = 100;

  private record Level(Expr expression, int height) {}

  private final Deque<Level> levels = new ArrayDeque<>();
  private int base;
  private boolean hasLeftOvers;

  /** Sets the height below the outermost expressions that follow. */
  void startAt(int height) {
    base = height;
  }

  /** From now on, the frame's left-over values count too. */
  void enterBlock() {
    hasLeftOvers = true;
  }

  /** The height below the expression that is being compiled. */
  int height() {
    return levels.element().height();
  }

  /** Compiles an expression, and makes it fail where the stack overflows. */
  Node compile(Expr expression, Supplier<Node> compiler) {
    Level parent = levels.peek();
    int height = parent == null ? base : parent.height() + below(expression, parent.expression());
    levels.push(new Level(expression, height));
    Node node = compiler.get();
    levels.pop();
    int room = CAPACITY - height - width(expression);
    if (room >= 0 && !hasLeftOvers || !expression.children().isEmpty()) {
      return node;
    }
    return frame -> {
      if (frame.leftOver > room) {
        throw overflow(frame).at(expression.span());
      }
      return node.eval(frame);
    };
  }

  private static EvaluationFault overflow(Frame frame) {
    return new EvaluationFault(
        "EMFVM's operand stack of "
            + CAPACITY
            + " values is full; "
            + (frame.leftOver > 0
                ? "each statement that is no call leaves its value there, so assign it to a variable"
                : "nest less deeply"));
  }

  private static int width(Expr leaf) {
    if (leaf instanceof Expr.EnumLiteral) {
      return 3;
    }
    return leaf instanceof Expr.UndefinedLiteral
            || leaf instanceof Expr.TypeLiteral
            || leaf instanceof Expr.CollectionLiteral
        ? 2
        : 1;
  }

  /** How many values a parent has pushed when it evaluates this part. */
  private static int below(Expr part, Expr parent) {
    if (parent instanceof Expr.Call call) {
      int before =
          (int) call.arguments().stream().limit(CAPACITY).takeWhile(other -> other != part).count();
      return part == call.source() ? 0 : 1 + before;
    } else if (parent instanceof Expr.Loop loop) {
      return loop.operation().text().equals("isUnique") && part == loop.source() ? 0 : 1;
    }
    return parent instanceof Expr.TupleLiteral
        ? 2
        : parent instanceof Expr.CollectionLiteral || parent instanceof Expr.MapLiteral ? 1 : 0;
  }
}
