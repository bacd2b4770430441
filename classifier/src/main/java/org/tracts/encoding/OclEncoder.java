package org.tracts.encoding;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import kodkod.engine.bool.BooleanValue;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.ENamedElement;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.EParameter;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.ETypedElement;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.ocl.expressions.BooleanLiteralExp;
import org.eclipse.ocl.expressions.CallExp;
import org.eclipse.ocl.expressions.CollectionItem;
import org.eclipse.ocl.expressions.CollectionKind;
import org.eclipse.ocl.expressions.CollectionLiteralExp;
import org.eclipse.ocl.expressions.CollectionLiteralPart;
import org.eclipse.ocl.expressions.CollectionRange;
import org.eclipse.ocl.expressions.EnumLiteralExp;
import org.eclipse.ocl.expressions.IfExp;
import org.eclipse.ocl.expressions.IntegerLiteralExp;
import org.eclipse.ocl.expressions.InvalidLiteralExp;
import org.eclipse.ocl.expressions.IterateExp;
import org.eclipse.ocl.expressions.LoopExp;
import org.eclipse.ocl.expressions.NullLiteralExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.expressions.OperationCallExp;
import org.eclipse.ocl.expressions.PropertyCallExp;
import org.eclipse.ocl.expressions.RealLiteralExp;
import org.eclipse.ocl.expressions.StringLiteralExp;
import org.eclipse.ocl.expressions.TypeExp;
import org.eclipse.ocl.expressions.UnlimitedNaturalLiteralExp;
import org.eclipse.ocl.expressions.Variable;
import org.tracts.circuit.BitVector;
import org.tracts.circuit.Gates;
import org.tracts.collect.Lists;
import org.tracts.encoding.Shape.Item;
import org.tracts.model.Submodel;
import org.tracts.ocl.Definition;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.NodeAnnotations;
import org.tracts.ocl.OclNumbers;
import org.tracts.ocl.OclValues;
import org.tracts.ocl.Operation;
import org.tracts.ocl.ScalarOperations;
import org.tracts.ocl.UndefinedFallback;
import org.tracts.universe.Atom;
import org.tracts.universe.Universe;

/** Turns OCL into gates over one universe, with the meaning that the judge gives it. */
final class OclEncoder {
  private static final int MAX_RANGE = 1_000;

  private static final Set<Operation> CONNECTIVES =
      EnumSet.of(Operation.AND, Operation.OR, Operation.XOR, Operation.IMPLIES, Operation.NOT);

  private record Use(OCLExpression<EClassifier> node, List<SymbolicValue> variables) {}

  private final EncodingContext context;
  private final Gates gates;
  private final LogicEncoder logic;
  private final ScalarSymbols scalars;
  private final Definitions definitions;
  private final NavigationEncoder navigation;
  private final ScalarEncoder onScalars;
  private final CollectionEncoder onCollections;
  private final IteratorEncoder iterators;
  private final CallInliner calls;
  private final Map<Use, SymbolicValue> known = new HashMap<>();
  private Map<String, SymbolicValue> variables = Map.of();
  private Expression current;
  private long deadline;
  private Encoding.Doubt reason;

  OclEncoder(
      EncodingContext context,
      NavigationEncoder navigation,
      Universe universe,
      Definitions definitions) {
    this.context = context;
    this.gates = context.gates();
    this.logic = context.logic();
    this.scalars = context.scalars();
    this.definitions = definitions;
    this.navigation = navigation;
    this.onScalars = new ScalarEncoder(context);
    this.onCollections = new CollectionEncoder(context);
    this.iterators = new IteratorEncoder(context);
    this.calls = new CallInliner(definitions, universe, this::inline);
  }

  /** The value, which is unknown if the circuit's work reaches the {@code limit} on the way. */
  SymbolicValue encode(Expression expression, SymbolicValue self, long limit) {
    reason = null;
    deadline = limit;
    SymbolicValue value = inline(expression, Map.of("self", self));
    if (gates.work() < deadline) {
      return value;
    }
    // What was cut short must not stand for the same part of another expression.
    known.clear();
    calls.forget();
    reason = new Encoding.Doubt(expression::position, "it is too large to encode in this scope");
    return SymbolicValue.UNKNOWN;
  }

  /** Where and why the last expression first became unknown, if that was met in encoding it. */
  Optional<Encoding.Doubt> reason() {
    return Optional.ofNullable(reason);
  }

  private SymbolicValue inline(Expression expression, Map<String, SymbolicValue> bound) {
    Expression outer = current;
    current = expression;
    try {
      return with(bound, expression.tree());
    } finally {
      current = outer;
    }
  }

  private SymbolicValue with(Map<String, SymbolicValue> bound, OCLExpression<EClassifier> node) {
    Map<String, SymbolicValue> outer = variables;
    variables = bound;
    try {
      return encode(node);
    } finally {
      variables = outer;
    }
  }

  private SymbolicValue binding(
      List<String> names, List<SymbolicValue> values, OCLExpression<EClassifier> node) {
    Map<String, SymbolicValue> bound = new HashMap<>(variables);
    for (int i = 0; i < names.size(); i++) {
      bound.put(names.get(i), values.get(i));
    }
    return with(bound, node);
  }

  private SymbolicValue encode(OCLExpression<EClassifier> node) {
    gates.spend(2);
    if (gates.work() >= deadline) {
      return SymbolicValue.UNKNOWN;
    }
    // A part that reads the same variables gives the same gates, so it is encoded once.
    Use use = null;
    if (node instanceof LoopExp && !calls.isUnrolling()) {
      use =
          new Use(node, context.cache().freeVariables(node).stream().map(variables::get).toList());
    }
    SymbolicValue value = known.get(use);
    if (value == null) {
      String why =
          "it depends on the order of a collection that has none, on an invalid part, or on an integer of more than 64 bits";
      value = SymbolicValue.UNKNOWN;
      try {
        value = withFallback(node, context.asKind(OclValues.kind(node.getType()), dispatch(node)));
      } catch (UnencodableException e) {
        why = e.getMessage();
      } catch (ArithmeticException e) {
        why = "an integer could need more than 64 bits";
      }
      if (value.unknown != Gates.FALSE && reason == null) {
        Expression where = current;
        reason = new Encoding.Doubt(() -> where.position(node), why);
      }
      if (use != null) {
        known.put(use, value);
      }
    }
    return value;
  }

  private SymbolicValue withFallback(OCLExpression<EClassifier> node, SymbolicValue value) {
    UndefinedFallback fallback = NodeAnnotations.fallback(node).orElse(null);
    if (fallback == null) {
      return value;
    }
    return switch (fallback) {
      case NULL -> logic.nullIfInvalid(value);
      case FALSE -> logic.falseIfUndefined(value);
      case ZERO -> context.merger().choose(logic.undefined(value), scalars.constant(0), value);
    };
  }

  private SymbolicValue dispatch(OCLExpression<EClassifier> node) {
    if (node instanceof org.eclipse.ocl.ecore.VariableExp use) {
      return variables.get(use.getReferredVariable().getName());
    }
    if (node instanceof org.eclipse.ocl.ecore.PropertyCallExp call) {
      return property(call);
    }
    if (node instanceof org.eclipse.ocl.ecore.OperationCallExp call) {
      return operation(call);
    }
    if (node instanceof org.eclipse.ocl.ecore.LoopExp loop) {
      return loop(loop);
    }
    if (node instanceof IfExp<EClassifier> choice) {
      SymbolicValue condition = encode(choice.getCondition());
      Shape.Truth truth = logic.truth(condition);
      SymbolicValue then =
          truth.yes() == Gates.FALSE ? SymbolicValue.INVALID : encode(choice.getThenExpression());
      SymbolicValue otherwise =
          truth.no() == Gates.FALSE ? SymbolicValue.INVALID : encode(choice.getElseExpression());
      return logic.strict(context.merger().choose(truth.yes(), then, otherwise), condition);
    }
    if (node instanceof org.eclipse.ocl.ecore.LetExp let) {
      return binding(
          List.of(let.getVariable().getName()),
          List.of(encode(let.getVariable().getInitExpression())),
          let.getIn());
    }
    if (node instanceof CollectionLiteralExp<EClassifier> literal) {
      return collection(literal);
    }
    if (node instanceof org.eclipse.ocl.ecore.TupleLiteralExp literal) {
      SortedMap<String, SymbolicValue> parts = new TreeMap<>();
      literal.getPart().forEach(part -> parts.put(part.getName(), encode(part.getValue())));
      SymbolicValue[] given = parts.values().toArray(SymbolicValue[]::new);
      parts.replaceAll((name, part) -> context.collections().element(part));
      return logic.lenient(SymbolicValue.of(new Shape.Tuple(parts)), given);
    }
    return scalars.constant(literal(node));
  }

  private static Object literal(OCLExpression<EClassifier> node) {
    if (node instanceof IntegerLiteralExp<EClassifier> literal) {
      return OclNumbers.literal(literal);
    }
    if (node instanceof UnlimitedNaturalLiteralExp) {
      return OclValues.UNLIMITED;
    }
    if (node instanceof RealLiteralExp<EClassifier> literal) {
      return OclNumbers.literal(literal);
    }
    if (node instanceof StringLiteralExp<?> literal) {
      return literal.getStringSymbol();
    }
    if (node instanceof BooleanLiteralExp<?> literal) {
      return literal.getBooleanSymbol();
    }
    if (node instanceof EnumLiteralExp<?, ?> literal) {
      return literal.getReferredEnumLiteral();
    }
    if (node instanceof TypeExp<?> type) {
      return type.getReferredType();
    }
    if (node instanceof NullLiteralExp || node instanceof InvalidLiteralExp) {
      return node instanceof NullLiteralExp ? null : OclValues.INVALID;
    }
    throw new UnencodableException("this kind of expression has no encoding");
  }

  private SymbolicValue collection(CollectionLiteralExp<EClassifier> literal) {
    List<Item> items = new ArrayList<>();
    List<SymbolicValue> parts = new ArrayList<>();
    for (CollectionLiteralPart<EClassifier> part : literal.getPart()) {
      if (part instanceof CollectionItem<EClassifier> item) {
        SymbolicValue value = encode(item.getItem());
        parts.add(value);
        BooleanValue present =
            NodeAnnotations.isImplicitSet(literal) ? gates.not(value.isNull) : Gates.TRUE;
        items.add(new Item(present, context.collections().element(value)));
      } else if (part instanceof CollectionRange<EClassifier> range) {
        SymbolicValue first = encode(range.getFirst());
        SymbolicValue last = encode(range.getLast());
        parts.add(logic.strict(SymbolicValue.NULL, first, last));
        BitVector from = scalars.vector(first.shape);
        BitVector to = scalars.vector(last.shape);
        if (!ScalarSymbols.isShort(from.min(), to.max(), MAX_RANGE + 1)) {
          throw new UnencodableException("a range could be too long");
        }
        for (long n : LongStream.rangeClosed(from.min(), to.max()).toArray()) {
          BitVector number = BitVector.of(gates, n);
          BooleanValue inside = gates.not(gates.or(number.lessThan(from), to.lessThan(number)));
          items.add(new Item(inside, scalars.constant(OclValues.integer(n))));
        }
      }
    }
    SymbolicValue listed =
        SymbolicValue.of(
            context.collections().of(CollectionKind.SEQUENCE_LITERAL, items, ItemOrder.LISTED));
    return logic.lenient(listed, parts.toArray(SymbolicValue[]::new));
  }

  private SymbolicValue property(PropertyCallExp<EClassifier, EStructuralFeature> call) {
    SymbolicValue source = encode(call.getSource());
    EStructuralFeature property = call.getReferredProperty();
    SymbolicValue value =
        source.shape instanceof Shape.Tuple tuple
            ? tuple.parts().get(property.getName())
            : member(property, source, List.of());
    return nullIfSafe(call, source, logic.strict(value, source));
  }

  private SymbolicValue nullIfSafe(
      CallExp<EClassifier> call, SymbolicValue source, SymbolicValue result) {
    return NodeAnnotations.isSafe(call)
        ? context.merger().choose(source.isNull, SymbolicValue.NULL, result)
        : result;
  }

  /** The value of a call's source. A safe call leaves out the nulls of a collection. */
  private SymbolicValue source(CallExp<EClassifier> call) {
    SymbolicValue source = encode(call.getSource());
    if (NodeAnnotations.isSafe(call) && source.shape instanceof Shape.Items all) {
      Shape kept =
          context.collections().where(all, i -> gates.not(all.items().get(i).value().isNull));
      return new SymbolicValue(source.invalid, source.unknown, source.isNull, kept);
    }
    return source;
  }

  /** A property or an operation of each object that the source may be. */
  private SymbolicValue member(
      ETypedElement member, SymbolicValue source, List<SymbolicValue> arguments) {
    if (definitions.resolve(member, null).orElse(null) instanceof Definition.Body general
        && !(source.shape instanceof Shape.Cases)) {
      return calls.call(general, context.collections().element(source), arguments);
    }
    CollectionKind kind =
        member.isMany()
            ? CollectionKind.getKind(member.isOrdered(), member.isUnique())
            : OclValues.kind(member.getEType());
    Function<Object, SymbolicValue> on =
        self -> context.asKind(kind, member(member, self, arguments));
    return context.merger().select(Item.of(scalars.cases(source.shape), on));
  }

  private SymbolicValue member(ETypedElement member, Object self, List<SymbolicValue> arguments) {
    Definition definition =
        definitions.resolve(member, self instanceof Atom atom ? atom.type() : null).orElse(null);
    if (definition instanceof Definition.Body body) {
      if (OclNumbers.holdsFloat(member)) {
        throw new UnencodableException("'" + member.getName() + "' is rounded to a float");
      }
      return calls.call(body, scalars.constant(self), arguments);
    }
    if (self instanceof Atom atom) {
      if (definition instanceof Definition.HiddenOpposite hidden) {
        return navigation.referrers(atom, hidden.reference());
      }
      if (member instanceof EStructuralFeature feature) {
        return navigation.feature(atom, feature);
      }
      if (member == EcorePackage.Literals.EOBJECT___ECONTAINER
          || member == EcorePackage.Literals.EOBJECT___ECLASS) {
        return member.getName().equals("eClass")
            ? scalars.constant(Submodel.declared(atom.type()))
            : navigation.container(atom);
      }
    } else if (self instanceof ENamedElement element
        && member == EcorePackage.Literals.ENAMED_ELEMENT__NAME) {
      return scalars.constant(element.getName());
    }
    throw new UnencodableException("'" + member.getName() + "' has no encoding");
  }

  private SymbolicValue operation(OperationCallExp<EClassifier, EOperation> call) {
    Operation operation = Operation.of(call);
    if (operation == Operation.ALL_INSTANCES) {
      EClassifier type = ((TypeExp<EClassifier>) call.getSource()).getReferredType();
      return ScalarOperations.literals(type)
          .map(scalars::constant)
          .orElseGet(() -> navigation.instances((EClass) type));
    }
    SymbolicValue source = source(call);
    return nullIfSafe(call, source, apply(call, source));
  }

  private SymbolicValue apply(
      OperationCallExp<EClassifier, EOperation> call, SymbolicValue source) {
    Operation operation = Operation.of(call);
    if (CONNECTIVES.contains(operation)) {
      return logical(operation, source, () -> encode(call.getArgument().get(0)));
    }
    List<SymbolicValue> arguments = new ArrayList<>();
    call.getArgument().forEach(argument -> arguments.add(encode(argument)));
    if (operation != null) {
      List<SymbolicValue> operands = Lists.concat(List.of(source), arguments);
      return operation.isOnCollections()
          ? onCollections.apply(call, operands)
          : onScalars.apply(call, operands);
    }
    SymbolicValue result =
        arguments.contains(SymbolicValue.INVALID)
            ? SymbolicValue.INVALID
            : member(call.getReferredOperation(), source, arguments);
    return logic.strict(logic.lenient(result, arguments.toArray(SymbolicValue[]::new)), source);
  }

  /** The right side is left out where the left settles it, which is how a recursion ends. */
  private SymbolicValue logical(
      Operation operation, SymbolicValue left, Supplier<SymbolicValue> right) {
    SymbolicValue premise =
        operation == Operation.IMPLIES || operation == Operation.NOT ? logic.not(left) : left;
    return switch (operation) {
      case NOT -> premise;
      case XOR -> logic.xor(left, right.get());
      case AND -> logic.truth(left).no() == Gates.TRUE ? left : logic.and(left, right.get());
      default ->
          logic.truth(premise).yes() == Gates.TRUE ? premise : logic.or(premise, right.get());
    };
  }

  private SymbolicValue loop(LoopExp<EClassifier, EParameter> loop) {
    SymbolicValue source = source(loop);
    Shape.Items items = context.collections().items(source);
    List<String> names =
        new ArrayList<>(loop.getIterator().stream().map(Variable::getName).toList());
    IteratorEncoder.Body body = values -> binding(names, List.of(values), loop.getBody());
    if (loop instanceof IterateExp<EClassifier, EParameter> fold) {
      names.add(fold.getResult().getName());
      return logic.strict(
          iterators.iterate(fold, items, encode(fold.getResult().getInitExpression()), body),
          source);
    }
    return logic.strict(iterators.iterator(loop, items, body), source);
  }
}
