package org.tracts.atl;

import org.tracts.atl.ast.Span;
import org.tracts.atl.value.EvaluationFault;

/** A compiled expression. */
interface Node {
  Object eval(Frame frame);

  static Object[] evalAll(Node[] nodes, Frame frame) {
    Object[] values = new Object[nodes.length];
    for (int i = 0; i < nodes.length; i++) {
      values[i] = nodes[i].eval(frame);
    }
    return values;
  }

  /** Blames a span for whatever goes wrong in a node and is not yet blamed on a smaller one. */
  static Node at(Span span, Node node) {
    return frame -> {
      try {
        return node.eval(frame);
      } catch (RuntimeException e) {
        throw EvaluationFault.of(e).at(span);
      }
    };
  }

  /** Stands for something that the compiler has reported, and that fails only when reached. */
  static Node failing(Span span, String message) {
    return frame -> {
      throw new EvaluationFault(message).at(span);
    };
  }
}
