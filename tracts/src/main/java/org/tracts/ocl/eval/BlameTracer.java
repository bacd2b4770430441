package org.tracts.ocl.eval;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.ETypedElement;
import org.eclipse.ocl.EvaluationHaltedException;
import org.eclipse.ocl.expressions.CollectionItem;
import org.eclipse.ocl.expressions.CollectionLiteralExp;
import org.eclipse.ocl.expressions.IfExp;
import org.eclipse.ocl.expressions.IteratorExp;
import org.eclipse.ocl.expressions.LetExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.expressions.PrimitiveLiteralExp;
import org.tracts.collect.Lists;
import org.tracts.ocl.Connectives;
import org.tracts.ocl.Definition;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.NodeAnnotations;
import org.tracts.ocl.OclValues;
import org.tracts.ocl.Operation;

/**
 * Follows an expression that has the wrong value down to what it read, and says what to change.
 * Where several changes would do, chance picks one, so that asking again can find another. It is a
 * heuristic for local search, and promises nothing about the changed model.
 */
public final class BlameTracer {
  private static final int MAX_DEPTH = 12;
  private static final int MAX_READS = 64;

  /** How often an iterator's source is blamed, and not the body on one of its elements. */
  private static final double SOURCE = 0.12;

  private static final Set<Operation> CONNECTIVES =
      EnumSet.of(Operation.AND, Operation.OR, Operation.IMPLIES, Operation.NOT);
  private static final Set<Operation> COMPARISONS =
      EnumSet.of(
          Operation.EQUAL,
          Operation.NOT_EQUAL,
          Operation.LESS,
          Operation.AT_MOST,
          Operation.GREATER,
          Operation.AT_LEAST);

  private final Evaluator evaluator;
  private final Definitions definitions;
  private final ExpressionInputs inputs;
  private final RandomGenerator random;
  private final List<Blame> found = new ArrayList<>();
  private long stepsLeft;

  private int depth;

  /** What to blame where an iterator's body reads nothing: that the element is in the source. */
  private Runnable enclosing;

  /** It finds nothing more, beyond one change for each question, after about so many steps. */
  public BlameTracer(
      Evaluator evaluator, Definitions definitions, RandomGenerator random, long steps) {
    this.evaluator = evaluator;
    this.definitions = definitions;
    this.inputs = new ExpressionInputs(evaluator, definitions);
    this.random = random;
    this.stepsLeft = steps;
  }

  /** All the changes that were asked for so far. */
  public List<Blame> found() {
    return found;
  }

  public boolean isExhausted() {
    return stepsLeft <= 0;
  }

  /** Asks for a Boolean expression to have this value, which it does not have now. */
  public void require(Expression expression, EObject self, boolean wanted) {
    trace(self, () -> change(CompiledNode.of(expression.tree(), definitions), wanted));
  }

  /** The stored features that the expression reads on this object. */
  public List<ViolationCause.Read> reads(Expression expression, EObject self) {
    List<ViolationCause.Read> reads = new ArrayList<>();
    trace(self, () -> reads.addAll(inputs.reads(expression.tree())));
    return reads;
  }

  /** Asks for an integer query to change by this much. */
  public void shift(Expression expression, long change) {
    trace(null, () -> shift(expression.tree(), change));
  }

  /** Asks for a query to have any other value. */
  public void vary(Expression expression, List<Object> wanted) {
    trace(null, () -> redraw(expression.tree(), wanted));
  }

  private void trace(EObject self, Runnable work) {

    depth = 0;
    enclosing = () -> delete(self);
    evaluator.steps = 0;
    try {
      inFrame(self, List.of(), List.of(), work);
    } catch (EvaluationHaltedException e) {
      // Asking again at each level takes more steps than evaluating did.
      delete(self);
    }
    stepsLeft -= evaluator.steps;
  }

  private void inFrame(Object self, List<String> names, List<Object> values, Runnable work) {
    evaluator.inFrame(
        self,
        names,
        values,
        () -> {
          work.run();
          return null;
        });
  }

  private void require(OCLExpression<EClassifier> node, boolean wanted) {
    CompiledNode compiled = CompiledNode.of(node, definitions);
    if (!Boolean.valueOf(wanted).equals(evaluator.value(compiled))) {
      change(compiled, wanted);
    }
  }

  private void change(CompiledNode compiled, boolean wanted) {
    OCLExpression<EClassifier> node = compiled.tree;
    if (enter(compiled, body -> require(body, wanted))) {
      return;
    }
    List<OCLExpression<EClassifier>> operands = compiled.operands;
    Operation operation = compiled.operation;
    if (CONNECTIVES.contains(operation)) {
      List<Boolean> needs = Connectives.needs(node, wanted);
      int chosen = Connectives.needsAll(node, wanted) ? -1 : random.nextInt(needs.size());
      for (int i = 0; i < needs.size(); i++) {
        if (chosen < 0 || i == chosen) {
          require(operands.get(i), needs.get(i));
        }
      }
    } else if (node instanceof IteratorExp<EClassifier, ?> loop) {
      iterator(loop, wanted);
    } else if (operation == Operation.IS_EMPTY || operation == Operation.NOT_EMPTY) {
      boolean empty = wanted == (operation == Operation.IS_EMPTY);
      resize(operands.get(0), empty ? -Integer.MAX_VALUE : 1);
    } else if (!COMPARISONS.contains(operation) || !compare(operation, operands, wanted)) {
      redraw(node, List.of(), operation == (wanted ? Operation.EQUAL : Operation.NOT_EQUAL));
    }
  }

  /** Goes through a {@code let}, an {@code if} or a definition's call to the body in force. */
  private boolean enter(CompiledNode compiled, Consumer<OCLExpression<EClassifier>> go) {
    OCLExpression<EClassifier> node = compiled.tree;
    if (compiled.form == CompiledNode.Form.LET && node instanceof LetExp<EClassifier, ?> let) {
      String name = let.getVariable().getName();
      evaluator.bind(name, evaluator.value(let.getVariable().getInitExpression()));
      go.accept(let.getIn());
      evaluator.unbind(name);
      return true;
    }
    if (compiled.form == CompiledNode.Form.IF && node instanceof IfExp<EClassifier> choice) {
      boolean taken = Boolean.TRUE.equals(evaluator.value(choice.getCondition()));
      OCLExpression<EClassifier> branch =
          taken ? choice.getThenExpression() : choice.getElseExpression();
      if (branch instanceof PrimitiveLiteralExp || random.nextInt(4) == 0) {
        require(choice.getCondition(), !taken);
      } else {
        go.accept(branch);
      }
      return true;
    }
    ETypedElement member = compiled.member;
    if (!compiled.defined || depth == MAX_DEPTH) {
      return false;
    }
    List<Object> values = Connectives.operands(node).stream().map(evaluator::value).toList();
    if (!(values.get(0) instanceof EObject self
        && definitions.resolve(member, self.eClass()).orElse(null)
            instanceof Definition.Body body)) {
      return false;
    }
    depth++;
    inFrame(
        self,
        body.parameters(),
        values.subList(1, values.size()),
        () -> go.accept(body.expression().tree()));
    depth--;
    return true;
  }

  /** Moves a count and what it is compared with together. False if neither side is a count. */
  private boolean compare(
      Operation operation, List<OCLExpression<EClassifier>> operands, boolean wanted) {
    boolean leftCounts = inputs.isCount(operands.get(0));
    boolean rightCounts = inputs.isCount(operands.get(1));
    if (!leftCounts && !rightCounts
        || !(evaluator.value(operands.get(0)) instanceof Number left
            && evaluator.value(operands.get(1)) instanceof Number right)) {
      return false;
    }
    int up = wanted ? 1 : 0;
    long change =
        Math.round(right.doubleValue() - left.doubleValue())
            + switch (operation) {
              case LESS -> -up;
              case AT_MOST -> 1 - up;
              case GREATER -> up;
              case AT_LEAST -> up - 1;
              default -> 0;
            };
    change = change != 0 ? change : left.longValue() == 0 || random.nextBoolean() ? 1 : -1;
    int side = leftCounts && rightCounts ? random.nextInt(2) : leftCounts ? 0 : 1;
    boolean negative = (side == 0 ? left.longValue() + change : right.longValue() - change) < 0;
    if (!(operands.get(1 - side) instanceof PrimitiveLiteralExp)
        && (negative || random.nextBoolean())) {
      side = 1 - side;
    }
    shift(operands.get(side), side == 0 ? change : -change);
    return true;
  }

  private void shift(OCLExpression<EClassifier> variable, long change) {
    OCLExpression<EClassifier> node = ExpressionInputs.initial(variable);
    if (enter(CompiledNode.of(node, definitions), body -> shift(body, change))) {
      return;
    }
    Operation operation = Operation.of(node);
    List<OCLExpression<EClassifier>> operands = Connectives.operands(node);
    if (operation == Operation.SIZE) {
      resize(operands.get(0), (int) Math.max(-Integer.MAX_VALUE, Math.min(change, 1 << 20)));
    } else if (operation == Operation.PLUS || operation == Operation.MINUS) {
      int side = random.nextInt(2);
      side = operands.get(side) instanceof PrimitiveLiteralExp ? 1 - side : side;
      shift(operands.get(side), operation == Operation.MINUS && side == 1 ? -change : change);
    } else {
      redraw(
          node,
          evaluator.value(node) instanceof Number now
              ? List.of(now.longValue() + change)
              : List.of());
    }
  }

  private void iterator(IteratorExp<EClassifier, ?> loop, boolean wanted) {
    String name = loop.getName();
    if (!(evaluator.source(loop, loop.getSource()) instanceof Collection<?> source)) {
      redraw(loop.getSource(), List.of());
    } else if (name.equals(wanted ? "forAll" : "exists")) {
      counterexamples(loop, source, 0, wanted);
    } else if (name.equals("isUnique") && wanted) {
      duplicates(loop, evaluator.inOrder(source));
    } else if (source.size() < (name.equals("isUnique") ? 2 : 1) || random.nextDouble() < SOURCE) {
      resize(loop.getSource(), 1);
    } else if (name.equals("forAll") || name.equals("exists")) {
      List<Object> elements = evaluator.inOrder(source);
      loop.getIterator()
          .forEach(each -> evaluator.bind(each.getName(), Lists.any(elements, random)));
      List<Object> likely = wanted ? NearMisses.among(elements, loop, evaluator, random) : elements;
      with(loop, 0, Lists.any(likely, random), () -> require(loop.getBody(), wanted));
      loop.getIterator().forEach(each -> evaluator.unbind(each.getName()));
    } else if (name.equals("one")) {
      int matches = matching(loop, source, true).size();
      select(loop, source, true, matches == 1 ? (random.nextBoolean() ? 1 : -1) : 1 - matches);
    } else {
      redraw(loop, List.of());
    }
  }

  /** Blames each element that has the wrong body; with several variables, once for the first. */
  private boolean counterexamples(
      IteratorExp<EClassifier, ?> loop, Collection<?> source, int at, boolean wanted) {
    boolean last = at + 1 == loop.getIterator().size();
    CompiledNode compiled = CompiledNode.of(loop, definitions);
    CompiledNode body = compiled.parts[1];
    Optional<HashJoin> join = compiled.plan.join();
    Collection<?> relevant =
        join.isPresent() && last && evaluator.cache.isWorthIndexing(source)
            ? join.get().narrow(evaluator, source)
            : source;
    int before = found.size();
    for (Object element : evaluator.inOrder(relevant)) {
      with(
          loop,
          at,
          element,
          () -> {
            if (!last) {
              counterexamples(loop, source, at + 1, wanted);
            } else if (!Boolean.valueOf(wanted).equals(evaluator.value(body))) {
              if (random.nextDouble() < SOURCE) {
                enclosing.run();
              } else {
                change(body, wanted);
              }
            }
          });
      if (found.size() > before && (at > 0 || evaluator.steps > stepsLeft)) {
        break;
      }
    }
    return found.size() > before;
  }

  private void duplicates(IteratorExp<EClassifier, ?> loop, List<Object> elements) {
    Optional<EAttribute> key = UniqueKey.of(loop, definitions).attribute();
    if (key.isPresent()
        && Lists.filter(elements, element -> !(element instanceof EObject)).isEmpty()) {
      found.add(new Blame.Distinct(Lists.map(elements, element -> (EObject) element), key.get()));
      return;
    }
    Set<Object> seen = new HashSet<>();
    for (Object element : elements) {
      with(
          loop,
          0,
          element,
          () -> {
            Object value = evaluator.value(loop.getBody());
            if (value == OclValues.INVALID || !seen.add(OclValues.key(value))) {
              if (random.nextDouble() < SOURCE) {
                enclosing.run();
              } else {
                redraw(loop.getBody(), List.of());
              }
            }
          });
    }
  }

  /** Does the work with one of the iterator's variables bound. */
  private void with(IteratorExp<EClassifier, ?> loop, int at, Object element, Runnable work) {

    Runnable outer = enclosing;
    String name = loop.getIterator().get(at).getName();

    enclosing =
        () -> {
          enclosing = outer;
          exclude(loop.getSource(), element);
        };
    evaluator.bind(name, element);
    work.run();
    evaluator.unbind(name);

    enclosing = outer;
  }

  private void exclude(OCLExpression<EClassifier> source, Object element) {
    Optional<ViolationCause.Read> feature = inputs.feature(ExpressionInputs.initial(source));
    if (!(element instanceof EObject entry)) {
      redraw(source, List.of());
    } else if (feature.isPresent()) {
      found.add(new Blame.Remove(feature.get(), entry));
    } else {
      delete(entry);
    }
  }

  private void resize(OCLExpression<EClassifier> variable, int change) {
    OCLExpression<EClassifier> node = ExpressionInputs.initial(variable);
    if (enter(CompiledNode.of(node, definitions), body -> resize(body, change))) {
      return;
    }
    Operation operation = Operation.of(node);
    List<OCLExpression<EClassifier>> operands = Connectives.operands(node);
    Optional<ViolationCause.Read> feature = inputs.feature(node);
    if (feature.isPresent()) {
      found.add(new Blame.Resize(feature.get(), change));
    } else if (inputs.extent(node).isPresent()) {
      found.add(new Blame.Extent(inputs.extent(node).get(), change));
    } else if (node instanceof CollectionLiteralExp<EClassifier> set
        && NodeAnnotations.isImplicitSet(set)) {
      resize(((CollectionItem<EClassifier>) set.getPart().get(0)).getItem(), change);
    } else if (node instanceof IteratorExp<EClassifier, ?> loop
        && evaluator.source(loop, loop.getSource()) instanceof Collection<?> source) {
      if (loop.getName().equals("select") || loop.getName().equals("reject")) {
        select(loop, source, loop.getName().equals("select"), change);
      } else if (source.isEmpty() || random.nextBoolean()) {
        resize(loop.getSource(), change);
      } else {
        with(
            loop,
            0,
            Lists.any(evaluator.inOrder(source), random),
            () -> resize(loop.getBody(), change));
      }
    } else if (operation != null && operation.isOnCollections() && operands.size() == 1) {
      resize(operands.get(0), change);
    } else {
      redraw(node, List.of());
    }
  }

  /** Changes for how many elements the body has the value {@code kept}. */
  private void select(
      IteratorExp<EClassifier, ?> loop, Collection<?> source, boolean kept, int change) {
    List<Object> candidates = matching(loop, source, kept == change < 0);
    if (candidates.isEmpty() || change > candidates.size()) {
      resize(loop.getSource(), change < 0 ? change : change - candidates.size());
    }
    for (int i = 0; i < Math.abs(change) && !candidates.isEmpty(); i++) {
      Collections.swap(candidates, random.nextInt(candidates.size()), candidates.size() - 1);
      Object element = candidates.remove(candidates.size() - 1);
      if (random.nextDouble() >= SOURCE) {
        with(loop, 0, element, () -> require(loop.getBody(), kept == change > 0));
      } else if (change < 0) {
        exclude(loop.getSource(), element);
      } else {
        resize(loop.getSource(), 1);
      }
    }
  }

  private List<Object> matching(
      IteratorExp<EClassifier, ?> loop, Collection<?> source, boolean value) {
    String name = loop.getIterator().get(0).getName();
    List<Object> elements = evaluator.inOrder(source);
    elements.removeIf(
        element -> {
          evaluator.bind(name, element);
          return Boolean.TRUE.equals(evaluator.value(loop.getBody())) != value;
        });
    evaluator.unbind(name);
    return elements;
  }

  /** Blames all that the node reads: features, or now and then the instances of a class. */
  private void redraw(OCLExpression<EClassifier> node, List<Object> wanted) {
    redraw(node, wanted, false);
  }

  private void redraw(OCLExpression<EClassifier> node, List<Object> wanted, boolean equates) {
    List<ViolationCause.Read> reads = inputs.reads(node);
    List<EClass> extents = inputs.extents(node);
    if (!extents.isEmpty() && (reads.isEmpty() || random.nextDouble() < SOURCE)) {
      found.add(new Blame.Extent(Lists.any(extents, random), random.nextBoolean() ? 1 : -1));
    } else if (reads.isEmpty()) {
      enclosing.run();
    } else {
      int from = random.nextInt(Math.max(1, reads.size() - MAX_READS + 1));
      found.add(
          new Blame.Redraw(
              List.copyOf(reads.subList(from, Math.min(reads.size(), from + MAX_READS))),
              wanted.isEmpty() ? operands(node) : wanted,
              equates));
    }
  }

  private List<Object> operands(OCLExpression<EClassifier> node) {
    List<Object> values = new ArrayList<>();
    CompiledNode call = CompiledNode.of(node, definitions);
    for (int i = 0; i < call.operands.size(); i++) {
      Object value = evaluator.value(call.parts[i]);
      if (!OclValues.isOwnKey(value) && value instanceof Collection<?> elements) {
        if (!elements.isEmpty()) {
          values.add(Lists.any(evaluator.inOrder(elements), random));
        }
      } else if (value != OclValues.INVALID) {
        values.add(value);
      }
    }
    return values;
  }

  private void delete(EObject object) {
    if (object != null) {
      found.add(new Blame.Delete(object));
    }
  }
}
