package org.tracts.ocl.eval;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.ETypedElement;
import org.eclipse.ocl.EvaluationHaltedException;
import org.eclipse.ocl.expressions.CollectionItem;
import org.eclipse.ocl.expressions.CollectionLiteralExp;
import org.eclipse.ocl.expressions.IfExp;
import org.eclipse.ocl.expressions.IteratorExp;
import org.eclipse.ocl.expressions.LetExp;
import org.eclipse.ocl.expressions.LiteralExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.expressions.OperationCallExp;
import org.eclipse.ocl.expressions.TypeExp;
import org.eclipse.ocl.expressions.Variable;
import org.eclipse.ocl.expressions.VariableExp;
import org.eclipse.ocl.types.CollectionType;
import org.tracts.collect.Lists;
import org.tracts.input.Position;
import org.tracts.model.Model;
import org.tracts.ocl.Connectives;
import org.tracts.ocl.Definition;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.Invariant;
import org.tracts.ocl.NodeAnnotations;
import org.tracts.ocl.OclValues;
import org.tracts.ocl.Side;

/** Walks down a violated constraint to the innermost parts that make it fail. */
public final class ViolationExplainer {
  private static final int MAX_DEPTH = 12;
  private static final int MAX_CAUSES = 24;

  private static final Set<String> OPERATORS =
      Set.of("<", "<=", ">", ">=", "=", "<>", "+", "-", "*", "/");

  private final Evaluator evaluator;
  private final Definitions definitions;
  private final List<ViolationCause> causes = new ArrayList<>();
  private final BiPredicate<EObject, EObject> correspond;

  /** The objects that the enclosing parts fail for, the innermost first. */
  private final Deque<Object> subjects = new ArrayDeque<>();

  private Expression text;

  private ViolationExplainer(
      Definitions definitions, Map<Side, Model> models, BiPredicate<EObject, EObject> correspond) {
    this.correspond = correspond;
    this.definitions = definitions;
    this.evaluator = new Evaluator(definitions, models);
  }

  /** The causes, each before those inside it. The invariant must not hold of {@code self}. */
  public static List<ViolationCause> into(
      Invariant invariant, EObject self, Definitions definitions, Map<Side, Model> models) {
    return into(invariant, self, definitions, models, (one, other) -> false);
  }

  /**
   * The same, but a nearest miss is one that corresponds to the object in question, if any does.
   */
  public static List<ViolationCause> into(
      Invariant invariant,
      EObject self,
      Definitions definitions,
      Map<Side, Model> models,
      BiPredicate<EObject, EObject> correspond) {
    ViolationExplainer explainer = new ViolationExplainer(definitions, models, correspond);
    explainer.subjects.push(self);
    try {
      explainer.enter(invariant.body(), self, List.of(), List.of(), true, 0);
    } catch (EvaluationHaltedException e) {
      // Asking again at each level takes more steps than judging did; the outer causes still hold.

    }
    return List.copyOf(explainer.causes);
  }

  private void enter(
      Expression body,
      Object self,
      List<String> names,
      List<Object> values,
      boolean wanted,
      int depth) {
    Expression outer = text;
    text = body;
    evaluator.inFrame(self, names, values, () -> explain(body.tree(), wanted, depth));
    text = outer;
  }

  /** Adds the causes of a node, and returns false if it has the wanted value and so needs none. */
  private boolean explain(OCLExpression<EClassifier> node, boolean wanted, int depth) {
    Object value = evaluator.value(node);
    if (Boolean.valueOf(wanted).equals(value)) {
      return false;
    }
    if (causes.size() < MAX_CAUSES
        && (depth == MAX_DEPTH || !descend(node, value, wanted, depth))) {
      innermost(node, value, depth);
    }
    return true;
  }

  private boolean descend(
      OCLExpression<EClassifier> node, Object value, boolean wanted, int depth) {
    if (node instanceof LetExp<EClassifier, ?> let) {
      String name = let.getVariable().getName();
      evaluator.bind(name, evaluator.value(let.getVariable().getInitExpression()));
      boolean found = explain(let.getIn(), wanted, depth);
      evaluator.unbind(name);
      return found;
    }
    if (node instanceof IfExp<EClassifier> choice) {
      if (!(evaluator.value(choice.getCondition()) instanceof Boolean taken)) {
        return explain(choice.getCondition(), true, depth);
      }
      OCLExpression<EClassifier> branch =
          taken ? choice.getThenExpression() : choice.getElseExpression();
      return branch instanceof LiteralExp
          ? explain(choice.getCondition(), !taken, depth)
          : explain(branch, wanted, depth);
    }
    List<OCLExpression<EClassifier>> operands = Connectives.operands(node);
    List<Boolean> needs = Connectives.needs(node, wanted);
    if (!needs.isEmpty()) {
      // Where one operand would have done, each is a reason; but a premise that holds is none.
      boolean each = !Connectives.needsAll(node, wanted);
      boolean found = false;
      for (int i = each && Connectives.is(node, "implies") ? 1 : 0; i < needs.size(); i++) {
        found |= (each || !found) && explain(operands.get(i), needs.get(i), depth);
      }
      return found;
    }
    for (OCLExpression<EClassifier> operand : operands) {
      if (value == OclValues.INVALID && evaluator.value(operand) == OclValues.INVALID) {
        return explain(operand, true, depth);
      }
    }
    return node instanceof IteratorExp<EClassifier, ?> loop
        ? element(loop, value, wanted, depth)
        : call(node, value, wanted, depth);
  }

  private boolean element(
      IteratorExp<EClassifier, ?> loop, Object value, boolean wanted, int depth) {
    WitnessSelector elements = new WitnessSelector(evaluator);
    Optional<List<Object>> chosen = elements.witness(loop, value, wanted, this::corresponding);
    if (chosen.isEmpty()) {
      return false;
    }
    List<ViolationCause.Fact> facts = new ArrayList<>();
    for (Variable<EClassifier, ?> variable : loop.getIterator()) {
      String name = quote(loop).contains(variable.getName()) ? variable.getName() : "element";
      facts.add(new ViolationCause.Fact(name, chosen.get().get(facts.size())));
    }
    boolean missed = value != OclValues.INVALID && loop.getName().equals("forAll") != wanted;
    String whole = quote(loop);
    String body = quote(loop.getBody());
    ModelAccesses accesses = accesses(loop.getSource());
    int at = body.isEmpty() ? -1 : whole.lastIndexOf(body);
    causes.add(
        new ViolationCause(
            missed ? ViolationCause.Kind.NEAREST_MISS : ViolationCause.Kind.COUNTEREXAMPLE,
            depth,
            position(loop),
            at < 0 ? whole : whole.substring(0, at) + "..." + whole.substring(at + body.length()),
            value,
            facts,
            accesses.reads(),
            accesses.tests(),
            accesses.extents()));
    List<Object> failing = missed ? List.of() : Lists.filter(chosen.get(), Objects::nonNull);
    failing.forEach(subjects::push);
    elements.with(loop, chosen.get(), () -> explain(loop.getBody(), wanted, depth + 1));
    failing.forEach(one -> subjects.pop());
    return true;
  }

  private List<List<Object>> corresponding(List<List<Object>> tuples) {
    for (Object subject : subjects) {
      Predicate<Object> matches =
          element ->
              subject instanceof EObject one
                  && element instanceof EObject other
                  && correspond.test(one, other);
      List<List<Object>> meant = Lists.filter(tuples, tuple -> tuple.stream().anyMatch(matches));
      if (!meant.isEmpty()) {
        return meant;
      }
    }
    return tuples;
  }

  private boolean call(OCLExpression<EClassifier> node, Object value, boolean wanted, int depth) {
    ETypedElement member = Definitions.member(node);
    List<Object> values = Connectives.operands(node).stream().map(evaluator::value).toList();
    if (member == null
        || !(values.get(0) instanceof EObject self)
        || !(definitions.resolve(member, self.eClass()).orElse(null)
            instanceof Definition.Body body)) {
      return false;
    }
    causes.add(
        new ViolationCause(
            ViolationCause.Kind.CALL,
            depth,
            position(node),
            quote(node),
            value,
            List.of(),
            List.of(),
            List.of(),
            List.of()));
    enter(
        body.expression(),
        self,
        body.parameters(),
        values.subList(1, values.size()),
        wanted,
        depth + 1);
    return true;
  }

  private void innermost(OCLExpression<EClassifier> node, Object value, int depth) {
    List<ViolationCause.Fact> facts = new ArrayList<>();
    Connectives.operands(node).forEach(operand -> facts(operand, facts));
    if (node instanceof IteratorExp<EClassifier, ?> loop && loop.getName().equals("isUnique")) {
      List<Object> bodies = new WitnessSelector(evaluator).bodies(loop);
      Set<Object> seen = new HashSet<>();
      facts.add(
          bodies.size() <= OclValues.MAX_SHOWN
              ? new ViolationCause.Fact("each " + quote(loop.getBody()), bodies)
              : new ViolationCause.Fact(
                  "repeated " + quote(loop.getBody()),
                  bodies.stream()
                      .filter(body -> !seen.add(body))
                      .distinct()
                      .limit(OclValues.MAX_SHOWN)
                      .toList()));
    }
    ModelAccesses accesses = accesses(node);
    causes.add(
        new ViolationCause(
            ViolationCause.Kind.INNERMOST,
            depth,
            position(node),
            quote(node),
            value,
            facts.stream().distinct().toList(),
            accesses.reads(),
            accesses.tests(),
            accesses.extents()));
  }

  /** The operand's value; and for a size, a sum or an operator, what it is made from too. */
  private void facts(OCLExpression<EClassifier> operand, List<ViolationCause.Fact> facts) {
    if (operand instanceof CollectionLiteralExp<EClassifier> set
        && NodeAnnotations.isImplicitSet(set)) {
      facts(((CollectionItem<EClassifier>) set.getPart().get(0)).getItem(), facts);
    } else if (!(operand instanceof LiteralExp || operand instanceof TypeExp)) {
      String name =
          // An implicit one, such as the self in 'paid', has the position of what is read from it.
          operand instanceof VariableExp<EClassifier, ?> variable
              ? variable.getReferredVariable().getName().replaceFirst("^temp\\d+$", "element")
              : quote(operand);
      facts.add(new ViolationCause.Fact(name, evaluator.value(operand)));
      if (operand instanceof OperationCallExp<EClassifier, ?> call
          && call.getSource().getType() instanceof CollectionType
          && !(call.getType() instanceof CollectionType)) {
        facts(call.getSource(), facts);
      } else if (OPERATORS.stream().anyMatch(operator -> Connectives.is(operand, operator))) {
        Connectives.operands(operand).forEach(inner -> facts(inner, facts));
      }
    }
  }

  private ModelAccesses accesses(OCLExpression<EClassifier> node) {
    ModelAccesses accesses = new ModelAccesses(evaluator::order);
    evaluator.watch(node, accesses);
    return accesses;
  }

  /** A node that the parser made up has no text. */
  private String quote(OCLExpression<EClassifier> node) {
    return node.getStartPosition() < 0 ? "" : text.quote(node);
  }

  private Position position(OCLExpression<EClassifier> node) {
    return node.getStartPosition() < 0 ? text.position() : text.position(node);
  }
}
