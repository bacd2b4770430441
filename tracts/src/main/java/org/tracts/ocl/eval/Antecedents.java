package org.tracts.ocl.eval;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.ocl.expressions.BooleanLiteralExp;
import org.eclipse.ocl.expressions.IfExp;
import org.eclipse.ocl.expressions.IteratorExp;
import org.eclipse.ocl.expressions.LetExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.tracts.input.BadInputException;
import org.tracts.ocl.Connectives;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.Invariant;
import org.tracts.ocl.Operation;

/**
 * Tells whether a model meets an invariant's condition, or satisfies it vacuously. The condition is
 * an object of the context class, an element for each outer {@code forAll}, the left side of each
 * {@code implies}, and a branch of each {@code if} that is not just {@code true}.
 */
public final class Antecedents {
  /** Operations whose truth, on the left of {@code or}, says that there is nothing to check. */
  private static final Set<String> ESCAPES = Set.of("not", "isEmpty", "oclIsUndefined");

  /** Nested loops get no index here, so they are cut off to keep the time linear. */
  private static final int LEAST_VISITS = 10_000;

  private static final int VISITS_PER_OBJECT = 50;

  private final Evaluator evaluator;
  private long visits;

  /** While the objects of a whole-model invariant are counted, those found so far; else null. */
  private Set<Object> elements;

  private Antecedents(Evaluator evaluator, int objects) {
    this.evaluator = evaluator;
    visits = LEAST_VISITS + (long) VISITS_PER_OBJECT * objects;
  }

  /** False too where a limit ends the check. {@code objects} is the size of the models. */
  public static boolean areMet(Invariant invariant, Evaluator evaluator, int objects) {
    Antecedents walk = new Antecedents(evaluator, objects);
    try {
      return evaluator.contexts(invariant).stream()
          .anyMatch(self -> walk.meets(invariant.body(), self));
    } catch (BadInputException pastLimit) {
      return false;
    }
  }

  /**
   * How many objects meet the condition: of the context class or, for an invariant about the whole
   * model, of its outermost {@code forAll}s. Without one, the model counts as one object. Where a
   * limit ends the check, these are the objects found until then.
   */
  public static int count(Invariant invariant, Evaluator evaluator, int objects) {
    if (!invariant.isAboutWholeModel()
        && alwaysDemands(evaluator.compiled(invariant.body().tree()))) {
      return evaluator.contexts(invariant).size();
    }
    Antecedents walk = new Antecedents(evaluator, objects);
    Set<Object> found = new HashSet<>();
    walk.elements = invariant.isAboutWholeModel() ? found : null;
    int contexts = 0;
    try {
      for (EObject self : evaluator.contexts(invariant)) {
        contexts += walk.meets(invariant.body(), self) ? 1 : 0;
      }
    } catch (BadInputException pastLimit) {
      return Math.max(contexts, found.size());
    }
    return Math.max(contexts, found.size());
  }

  /** Whether the node has no condition, so that nothing need be evaluated. */
  private static boolean alwaysDemands(CompiledNode node) {
    return switch (node.form) {
      case LET -> alwaysDemands(node.parts[1]);
      case IF -> false;
      case LOOP -> node.plan.kind() != IteratorEvaluation.Kind.FOR_ALL;
      default ->
          node.operation == Operation.AND
              ? alwaysDemands(node.parts[0]) || alwaysDemands(node.parts[1])
              : node.operation != Operation.IMPLIES && node.operation != Operation.OR;
    };
  }

  private boolean meets(Expression body, EObject self) {
    return (Boolean)
        evaluator.within(
            body, () -> evaluator.inFrame(self, List.of(), List.of(), () -> demands(body.tree())));
  }

  /** Whether the node asks anything of the model, with the variables as they are bound. */
  private boolean demands(OCLExpression<EClassifier> node) {
    List<OCLExpression<EClassifier>> operands = Connectives.operands(node);
    if (node instanceof IteratorExp<EClassifier, ?> loop && loop.getName().equals("forAll")) {
      return visits > 0
          && (!(evaluator.source(loop, loop.getSource()) instanceof Collection<?> all)
              || (elements == null
                  ? demandsOfAny(loop, evaluator.inOrder(all), 0)
                  : collect(loop, evaluator.inOrder(all))));
    }
    if (node instanceof LetExp<EClassifier, ?> let) {
      return with(
          let.getVariable().getName(),
          evaluator.value(let.getVariable().getInitExpression()),
          () -> demands(let.getIn()));
    }
    if (node instanceof IfExp<EClassifier> choice) {
      if (!(evaluator.value(choice.getCondition()) instanceof Boolean holds)) {
        return true;
      }
      OCLExpression<EClassifier> taken =
          holds ? choice.getThenExpression() : choice.getElseExpression();
      return !(taken instanceof BooleanLiteralExp<EClassifier> literal
              && literal.getBooleanSymbol())
          && demands(taken);
    }
    if (Connectives.is(node, "implies")) {
      return !Boolean.FALSE.equals(evaluator.value(operands.get(0))) && demands(operands.get(1));
    }
    if (Connectives.is(node, "or")
        && ESCAPES.contains(Definitions.operationName(operands.get(0)))) {
      return !Boolean.TRUE.equals(evaluator.value(operands.get(0))) && demands(operands.get(1));
    }
    if (!Connectives.is(node, "and")) {
      return true;
    }
    return elements == null
        ? operands.stream().anyMatch(this::demands)
        : !operands.stream().filter(this::demands).toList().isEmpty();
  }

  /** Adds each value of the loop's first variable of which its body asks anything. */
  private boolean collect(IteratorExp<EClassifier, ?> loop, List<Object> all) {
    Set<Object> found = elements;
    elements = null;
    boolean any = false;
    for (int i = 0; i < all.size() && visits-- > 0; i++) {
      if (with(loop.getIterator().get(0).getName(), all.get(i), () -> demandsOfAny(loop, all, 1))) {
        found.add(all.get(i));
        any = true;
      }
    }
    elements = found;
    return any;
  }

  private boolean demandsOfAny(IteratorExp<EClassifier, ?> loop, List<Object> all, int variable) {
    if (variable == loop.getIterator().size()) {
      return demands(loop.getBody());
    }
    for (int i = 0; i < all.size() && visits-- > 0; i++) {
      if (with(
          loop.getIterator().get(variable).getName(),
          all.get(i),
          () -> demandsOfAny(loop, all, variable + 1))) {
        return true;
      }
    }
    return false;
  }

  private boolean with(String variable, Object value, BooleanSupplier test) {
    evaluator.bind(variable, value);
    try {
      return test.getAsBoolean();
    } finally {
      evaluator.unbind(variable);
    }
  }
}
