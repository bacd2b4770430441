package org.tracts.ocl.eval;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.ETypedElement;
import org.eclipse.emf.ecore.impl.BasicEObjectImpl;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.ocl.Environment;
import org.eclipse.ocl.EvaluationHaltedException;
import org.eclipse.ocl.ecore.EvaluationVisitorImpl;
import org.eclipse.ocl.expressions.CallExp;
import org.eclipse.ocl.expressions.CollectionKind;
import org.eclipse.ocl.expressions.CollectionLiteralExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.expressions.TupleLiteralExp;
import org.eclipse.ocl.expressions.TupleLiteralPart;
import org.tracts.collect.ArraySet;
import org.tracts.input.BadInputException;
import org.tracts.model.Model;
import org.tracts.model.ModelObject;
import org.tracts.ocl.Definition;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.Invariant;
import org.tracts.ocl.NodeAnnotations;
import org.tracts.ocl.OclNumbers;
import org.tracts.ocl.OclValues;
import org.tracts.ocl.Operation;
import org.tracts.ocl.ScalarOperations;
import org.tracts.ocl.Side;
import org.tracts.ocl.parser.ClassLookup;

/**
 * Evaluates OCL on a source model and perhaps a target, for use by one thread. It walks the {@link
 * CompiledNode}s, and leaves literals to the visitor of Eclipse OCL; {@link ScalarOperations},
 * {@link CollectionCalls} and {@link IteratorEvaluation} say what the library gives. No result
 * depends on hash order. It remembers what it has computed, so the models must not change. Nothing
 * that is thrown becomes invalid.
 */
public final class Evaluator extends EvaluationVisitorImpl {
  private static final ThreadLocal<ClassLookup> ENVIRONMENTS =
      ThreadLocal.withInitial(ClassLookup::new);

  /** It holds no variable, but Eclipse's constructor writes options into it. */
  private static final ThreadLocal<JavaOperations> JAVA =
      ThreadLocal.withInitial(JavaOperations::new);

  private static final long MAX_STEPS = 100_000_000;
  private static final long STEPS_PER_ELEMENT = 50;

  private final Definitions definitions;
  private final Function<Side, Model> models;
  private final SetOrder setOrder;
  private final RecursionGuard calls = new RecursionGuard();
  private final Map<EObject, Side> wholes = new HashMap<>();
  private final CollectionCalls collections = new CollectionCalls(this);
  private final VariableFrame frame = new VariableFrame();
  private Listener listener;
  private Side home = Side.SOURCE;
  private final ModelReader reader;

  /** What was last evaluated, and mostly is next. */
  private CompiledNode last;

  /** How many nodes the last evaluation took. */
  long steps;

  EvaluationCache cache = new EvaluationCache(true);

  /** Hears the value of each node, after those of the parts that were needed. */
  public interface Listener {
    void evaluated(OCLExpression<EClassifier> node, Object value);
  }

  public Evaluator(Definitions definitions, Map<Side, Model> models) {
    this(definitions, either(models.get(Side.SOURCE), models.get(Side.TARGET)));
  }

  private static Function<Side, Model> either(Model source, Model target) {
    return side -> side == Side.SOURCE ? source : target;
  }

  /** {@code models} gives null for a side without one, and is asked only when a model is needed. */
  public Evaluator(Definitions definitions, Function<Side, Model> models) {
    super(ENVIRONMENTS.get(), JAVA.get(), Map.of());
    this.definitions = definitions;
    this.models = models;
    this.reader = new ModelReader(this, models);
    this.setOrder = new SetOrder(models, this::sideOf);
  }

  /** With null, none listens. */
  public Evaluator heardBy(Listener other) {
    listener = other;
    return this;
  }

  /** The objects of which an invariant must hold, in document order. */
  public List<EObject> contexts(Invariant invariant) {
    Model model = models.apply(invariant.side());
    if (invariant.isAboutWholeModel()) {
      EObject whole = EcoreUtil.create(invariant.context());
      wholes.put(whole, invariant.side());
      return List.of(whole);
    }
    return model.objects(invariant.context());
  }

  /** Whether it has one value on a model, whatever {@code self} is. */
  public boolean isClosed(Expression expression) {
    return root(expression).closed;
  }

  private CompiledNode root(Expression expression) {
    if (last == null || last.tree != expression.tree()) {
      last = compiled(expression.tree());
    }
    return last;
  }

  /** The expression's value, with {@code self} bound to an object or, for a query, to null. */
  public Object evaluate(Expression expression, EObject self) {
    int outer = frame.open();
    Side outerHome = home;
    steps = 0;
    try {
      enter(self);
      return value(root(expression));
    } catch (EvaluationHaltedException | StackOverflowError e) {
      throw overLimit(expression, e);
    } finally {
      frame.close(outer);
      home = outerHome;
    }
  }

  /**
   * The value of a derived feature or of an operation; invalid if the object's class has no body.
   */
  public Object invoke(ETypedElement member, EObject self, List<Object> arguments) {
    return definitions.resolve(member, self.eClass()).orElse(null) instanceof Definition.Body body
        ? within(body.expression(), () -> call(member, self, arguments))
        : OclValues.INVALID;
  }

  Object within(Expression expression, Supplier<Object> work) {
    steps = 0;
    try {
      return work.get();
    } catch (EvaluationHaltedException | StackOverflowError e) {
      throw overLimit(expression, e);
    }
  }

  /** A limit of ours says nothing of the model, so it is an error and not a value. */
  private static BadInputException overLimit(Expression expression, Throwable limit) {
    return new BadInputException(
        expression.position(),
        limit instanceof StackOverflowError
            ? "this expression, or a pattern that it matches, nests too deeply on one model"
            : "this expression " + limit.getMessage());
  }

  CompiledNode compiled(OCLExpression<EClassifier> node) {
    return CompiledNode.of(node, definitions);
  }

  Object value(OCLExpression<EClassifier> node) {
    return value(compiled(node));
  }

  /** Evaluates a node, once for all if it reads no variable. A collection has its static kind. */
  Object value(CompiledNode node) {
    spend(1);
    Object value = node.closed ? closed(node) : compute(node);
    if (listener != null) {
      listener.evaluated(node.tree, value);
    }
    return value;
  }

  private Object closed(CompiledNode node) {
    Object known = cache.known(node, home);
    return known != null ? known : cache.get(node, home, () -> compute(node));
  }

  private Object compute(CompiledNode node) {
    Object value =
        switch (node.form) {
          case CONSTANT -> node.constant;
          case VARIABLE -> frame.get(node.variable);
          case PROPERTY -> property(node);
          case OPERATION -> operation(node);
          case LOOP -> new IteratorEvaluation(this, node).evaluate();
          case IF -> choice(node);
          case LET -> let(node);
          case OTHER -> node.tree.accept(this);
        };
    if (!OclValues.isUndefined(value)) {
      return node.kind == null ? value : asKind(value, node.kind);
    }
    return node.fallback == null ? value : node.fallback.value();
  }

  /** The value of a call's source. A safe call leaves out the nulls of a collection. */
  Object source(CallExp<EClassifier> call, OCLExpression<EClassifier> source) {
    return source(CompiledNode.of(call, definitions), CompiledNode.of(source, definitions));
  }

  Object source(CompiledNode call, CompiledNode source) {
    Object value = value(source);
    return call.safe && value instanceof Collection<?> all
        ? cache.about(all, NodeAnnotations.class, () -> excluding(all, null))
        : value;
  }

  Collection<?> excluding(Collection<?> collection, Object element) {
    return collections.without(collection, Collections.singletonList(element));
  }

  /** The value of a part that its expression might never reach, or invalid if it passes a limit. */
  Object speculate(OCLExpression<EClassifier> node) {
    try {
      return value(node);
    } catch (EvaluationHaltedException e) {
      spend(0);
      return OclValues.INVALID;
    }
  }

  /** Evaluates a node afresh, and tells the watcher what it asks of the models. */
  void watch(OCLExpression<EClassifier> node, ModelWatcher told) {
    EvaluationCache outer = cache;
    cache = new EvaluationCache(true);
    reader.watcher = told;
    try {
      value(node);
    } finally {
      cache = outer;
      reader.watcher = null;
    }
  }

  /** Whether the reads or values are heard, which then must not depend on hash order. */
  boolean isWatched() {
    return reader.watcher != null || listener != null;
  }

  /** The side that {@code allInstances} reads where it names none. */
  Side home() {
    return home;
  }

  @Override
  protected Object safeVisitExpression(OCLExpression<EClassifier> node) {
    return value(node);
  }

  @Override
  public Object visitExpression(OCLExpression<EClassifier> node) {
    return value(node);
  }

  /** Bodies come from the tract's definitions, never from Eclipse's caches in the metamodel. */
  @Override
  protected OCLExpression<EClassifier> getOperationBody(EOperation operation) {
    return null;
  }

  private Object property(CompiledNode node) {
    Object self = value(node.parts[0]);
    if (OclValues.isUndefined(self)) {
      return self == null && node.safe ? null : OclValues.INVALID;
    }
    if (self instanceof BasicEObjectImpl object && !node.defined) {
      return object instanceof ModelObject own
          ? reader.stored(own, node)
          : reader.stored(object, node.feature, node.kind);
    }
    return self instanceof org.eclipse.ocl.util.Tuple<?, ?> tuple
        ? tuple.getValue(node.feature.getName())
        : call(node.member, self, List.of());
  }

  private Object operation(CompiledNode node) {
    Operation operation = node.operation;
    if (operation == Operation.ALL_INSTANCES) {
      return reader.instances(node);
    }
    Object source = source(node, node.parts[0]);
    if (source == null && node.safe) {
      return null;
    }
    // What the left side settles is how a recursion ends.
    if (source instanceof Boolean left
        && (left
            ? operation == Operation.OR
            : operation == Operation.AND || operation == Operation.IMPLIES)) {
      return operation != Operation.AND;
    }
    Object second = node.parts.length > 1 ? value(node.parts[1]) : source;
    Object quick = node.parts.length > 2 ? null : CommonCalls.value(operation, source, second);
    return quick != null ? quick : apply(node, source, second);
  }

  /** A call whose first two operands are evaluated. */
  private Object apply(CompiledNode node, Object source, Object second) {
    Operation operation = node.operation;
    Object[] values = new Object[node.parts.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = i == 0 ? source : i == 1 ? second : value(node.parts[i]);
    }
    List<Object> operands = Arrays.asList(values);
    if (reader.watcher != null
        && values.length > 1
        && node.parts[values.length - 1].constant instanceof EClass type) {
      reader.watcher.tested(source, type);
    }
    if (operation != null) {
      return operation.isOnCollections()
          ? collections.apply(operation, node.call, operands)
          : ScalarOperations.compute(operation, node.call, operands);
    }
    if (source == null || operands.stream().anyMatch(operand -> operand == OclValues.INVALID)) {
      return OclValues.INVALID;
    }
    EOperation member = node.call.getReferredOperation();
    List<Object> arguments = operands.subList(1, values.length);
    return node.defined
        ? call(member, source, arguments)
        : OclValues.of(JAVA.get().invoke(member, source, arguments));
  }

  private Object choice(CompiledNode node) {
    Object condition = value(node.parts[0]);
    return OclValues.isUndefined(condition)
        ? OclValues.INVALID
        : value(node.parts[(Boolean) condition ? 1 : 2]);
  }

  private Object let(CompiledNode node) {
    bind(node.variable, value(node.parts[0]));
    try {
      return value(node.parts[1]);
    } finally {
      unbind(node.variable);
    }
  }

  @Override
  public Object visitTupleLiteralExp(TupleLiteralExp<EClassifier, EStructuralFeature> literal) {
    Map<String, Object> parts = new HashMap<>();
    for (TupleLiteralPart<EClassifier, EStructuralFeature> part : literal.getPart()) {
      parts.put(part.getName(), value(part.getValue()));
    }
    return parts.containsValue(OclValues.INVALID)
        ? OclValues.INVALID
        : JavaOperations.tuple(literal.getType(), parts);
  }

  @Override
  public Object visitCollectionLiteralExp(CollectionLiteralExp<EClassifier> literal) {
    return collections.literal(literal);
  }

  /** Counts elements that are made from nothing against the steps, which bounds their memory. */
  void spendOn(int elements) {
    spend(STEPS_PER_ELEMENT * elements);
  }

  private void spend(long more) {
    steps += more;
    if (steps > MAX_STEPS) {
      throw new EvaluationHaltedException("takes more than " + MAX_STEPS + " steps on one model");
    }
  }

  private Object call(ETypedElement member, Object self, List<Object> arguments) {
    Definition definition =
        definitions
            .resolve(member, self instanceof EObject object ? object.eClass() : null)
            .orElse(null);
    if (definition instanceof Definition.Extent extent) {
      return reader.instances(extent);
    }
    if (definition instanceof Definition.HiddenOpposite hidden) {
      return reader.referrers(hidden.reference(), (EObject) self);
    }
    if (definition instanceof Definition.Body body) {
      List<Object> call = new ArrayList<>(List.of(body.expression().tree(), self));
      call.addAll(arguments);
      // A call that needs its own result has none.
      if (calls.isOpen(call)) {
        cache.doNotKeep();
        return OclValues.INVALID;
      }
      List<Object> inputs = new ArrayList<>(call);
      inputs.add(self instanceof EObject object ? sideOf(object) : home);
      Supplier<Object> inside = () -> OclNumbers.asHeldBy(member, value(body.expression().tree()));
      return cache.get(
          inputs, () -> calls.run(call, () -> inFrame(self, body.parameters(), arguments, inside)));
    }
    return member instanceof EStructuralFeature feature && self instanceof EObject object
        ? reader.stored(object, feature, null)
        : OclValues.INVALID;
  }

  Object inFrame(Object self, List<String> names, List<Object> values, Supplier<Object> body) {
    int outer = frame.open();
    Side outerHome = home;
    enter(self);
    for (int i = 0; i < names.size(); i++) {
      bind(names.get(i), values.get(i));
    }
    try {
      return body.get();
    } finally {
      frame.close(outer);
      home = outerHome;
    }
  }

  private void enter(Object self) {
    home =
        self instanceof ModelObject own
            ? sideOf(own)
            : self instanceof EObject object ? sideOf(object) : home;
    bind(Environment.SELF_VARIABLE_NAME, self);
  }

  void bind(String name, Object value) {
    frame.set(name, value);
  }

  void unbind(String name) {
    frame.set(name, null);
  }

  Side sideOf(EObject object) {
    Model target = models.apply(Side.TARGET);
    return target != null && target.indexOf(object) >= 0
        ? Side.TARGET
        : wholes.isEmpty() ? Side.SOURCE : wholes.getOrDefault(object, Side.SOURCE);
  }

  /** A collection converted to the given kind; any other value as it is. */
  public Object asKind(Object value, CollectionKind kind) {
    if (kind == null
        || value instanceof ArraySet<?> set && OclValues.kind(set) == kind
        || !(value instanceof Collection<?> collection)
        || OclValues.kind(collection) == kind) {
      return value;
    }
    return cache.isWorthIndexing(collection)
        ? cache.get(collection, kind, () -> converted(collection, kind))
        : converted(collection, kind);
  }

  private Collection<Object> converted(Collection<?> collection, CollectionKind kind) {
    return OclValues.collection(kind, OclValues.isOrdered(kind) ? inOrder(collection) : collection);
  }

  /** The elements in their order; where OCL gives them none, objects go in document order. */
  List<Object> inOrder(Collection<?> collection) {
    List<Object> elements = new ArrayList<>(collection);
    if (elements.size() > 1 && !OclValues.isOrdered(OclValues.kind(collection))) {
      elements.sort(setOrder);
    }
    return elements;
  }

  int order(Object one, Object other) {
    return setOrder.compare(one, other);
  }
}
