package org.tracts.encoding;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.ocl.expressions.IteratorExp;
import org.eclipse.ocl.expressions.VariableExp;
import org.tracts.ocl.Definition;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.NodeAnnotations;
import org.tracts.ocl.Operation;
import org.tracts.universe.Universe;

/**
 * Inlines definitions, and unrolls those that recurse. A call that is deeper than there are objects
 * must have come back to one of them; with the same arguments it then needs its own result, which
 * the judge takes as invalid. Any other call that deep is unknown.
 */
final class CallInliner {
  private static final int MIN_DEPTH = 12;
  private static final int MAX_DEPTH = 200;
  private static final int MAX_CALLS = 4_000;
  private static final int MAX_GATES = 400_000;
  private static final Set<Operation> SEE_INVALID =
      EnumSet.of(Operation.IS_UNDEFINED, Operation.IS_DEFINED, Operation.IS_INVALID);

  private record Frame(Definition.Body body, List<SymbolicValue> arguments) {}

  private record Key(
      Definition.Body body,
      SymbolicValue self,
      List<SymbolicValue> arguments,
      Map<Frame, Integer> open) {}

  /** Encodes a body with the given variables. */
  interface Inliner {
    SymbolicValue inline(Expression body, Map<String, SymbolicValue> variables);
  }

  private final Definitions definitions;
  private final Universe universe;
  private final Inliner inliner;
  private final Map<Key, SymbolicValue> results = new HashMap<>();
  private final Map<Frame, Integer> open = new HashMap<>();

  private final Map<Definition.Body, Boolean> monotone = new HashMap<>();
  private int calls;
  private int gatesBefore;

  CallInliner(Definitions definitions, Universe universe, Inliner inliner) {
    this.definitions = definitions;
    this.universe = universe;
    this.inliner = inliner;
  }

  /** Whether a recursion is under way, so that a result may depend on its depth. */
  boolean isUnrolling() {
    return !open.isEmpty();
  }

  void forget() {
    results.clear();
  }

  SymbolicValue call(Definition.Body body, SymbolicValue self, List<SymbolicValue> arguments) {
    boolean recursive = definitions.isRecursive(body.expression());
    Key key = new Key(body, self, arguments, recursive ? Map.copyOf(open) : Map.of());
    SymbolicValue result = results.get(key);
    if (result == null) {
      result = recursive ? unroll(body, self, arguments) : inline(body, self, arguments);
      results.put(key, result);
    }
    return result;
  }

  private SymbolicValue unroll(
      Definition.Body body, SymbolicValue self, List<SymbolicValue> arguments) {
    int size = universe.circuit().gates().size();
    if (open.isEmpty()) {
      calls = 0;
      gatesBefore = size;
    }
    Frame frame = new Frame(body, arguments);
    int objects =
        body.context() instanceof EClass type ? universe.layout().kindsOf(type).size() : MAX_DEPTH;
    int depth = open.values().stream().mapToInt(n -> n).sum();
    if (open.getOrDefault(frame, 0) >= objects
        && depth < MAX_DEPTH
        && monotone.computeIfAbsent(
            body, b -> passesInvalidOn(definitions.reachable(b.expression())))) {
      return SymbolicValue.INVALID;
    }
    int own = open.keySet().stream().filter(one -> one.body() == body).mapToInt(open::get).sum();
    if (own > Math.max(objects, MIN_DEPTH)
        || depth >= MAX_DEPTH
        || ++calls > MAX_CALLS
        || size - gatesBefore > MAX_GATES) {
      throw new UnencodableException("it recurses too far to unroll");
    }
    open.merge(frame, 1, Integer::sum);
    try {
      return inline(body, self, arguments);
    } finally {
      open.computeIfPresent(frame, (f, count) -> count == 1 ? null : count - 1);
    }
  }

  private SymbolicValue inline(
      Definition.Body body, SymbolicValue self, List<SymbolicValue> arguments) {
    Map<String, SymbolicValue> variables = new HashMap<>(Map.of("self", self));
    for (int i = 0; i < arguments.size(); i++) {
      variables.put(body.parameters().get(i), arguments.get(i));
    }
    return inliner.inline(body.expression(), variables);
  }

  /** Whether nothing in the bodies could turn a call's invalid into a value of its own choosing. */
  private boolean passesInvalidOn(List<Expression> bodies) {
    return bodies.stream()
        .flatMap(body -> Expression.nodes(body.tree()).stream())
        .filter(
            node ->
                SEE_INVALID.contains(Operation.of(node))
                    || NodeAnnotations.fallback(node).isPresent())
        .flatMap(node -> Expression.nodes(node).stream())
        .noneMatch(
            node ->
                !definitions.bodies(node).isEmpty()
                    || node instanceof VariableExp<?, ?> use
                        && !use.getReferredVariable().getName().equals("self")
                        && !(use.getReferredVariable().eContainer() instanceof IteratorExp));
  }
}
