package org.tracts.encoder;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.LongStream;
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
import org.tracts.circuit.Gates;
import org.tracts.circuit.Word;
import org.tracts.encoder.Shape.Item;
import org.tracts.ocl.Definition;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.Fallback;
import org.tracts.ocl.Marks;
import org.tracts.ocl.Numbers;
import org.tracts.ocl.Operation;
import org.tracts.ocl.Operations;
import org.tracts.ocl.Values;
import org.tracts.universe.Atom;
import org.tracts.universe.Universe;

/** Turns OCL into gates over one universe, with the meaning that the judge gives it. */
final class Encoder {
  private static final int MAX_RANGE = 1_000;

  private static final Set<Operation> CONNECTIVES =
      EnumSet.of(Operation.AND, Operation.OR, Operation.XOR, Operation.IMPLIES, Operation.NOT);

  private record Use(OCLExpression<EClassifier> node, List<Sym> variables) {}

  private final Algebra algebra;
  private final Gates gates;
  private final Logic logic;
  private final Scalars scalars;
  private final Definitions definitions;
  private final Navigation navigation;
  private final ScalarOperations onScalars;
  private final CollectionOperations onCollections;
  private final Loops loops;
  private final Calls calls;
  private final Map<Use, Sym> known = new HashMap<>();
  private Map<String, Sym> variables = Map.of();
  private Expression current;
  private long deadline;
  private Encoding.Doubt reason;

  Encoder(Algebra algebra, Navigation navigation, Universe universe, Definitions definitions) {
    this.algebra = algebra;
    this.gates = algebra.gates();
    this.logic = algebra.logic();
    this.scalars = algebra.scalars();
    this.definitions = definitions;
    this.navigation = navigation;
    this.onScalars = new ScalarOperations(algebra);
    this.onCollections = new CollectionOperations(algebra);
    this.loops = new Loops(algebra);
    this.calls = new Calls(definitions, universe, this::inline);
  }

  /** The value, which is unknown if the circuit's work reaches the {@code limit} on the way. */
  Sym encode(Expression expression, Sym self, long limit) {
    reason = null;
    deadline = limit;
    Sym value = inline(expression, Map.of("self", self));
    if (gates.work() < deadline) {
      return value;
    }
    // What was cut short must not stand for the same part of another expression.
    known.clear();
    calls.forget();
    reason = new Encoding.Doubt(expression::position, "it is too large to encode in this scope");
    return Sym.UNKNOWN;
  }

  /** Where and why the last expression first became unknown, if that was met in encoding it. */
  Optional<Encoding.Doubt> reason() {
    return Optional.ofNullable(reason);
  }

  private Sym inline(Expression expression, Map<String, Sym> bound) {
    Expression outer = current;
    current = expression;
    try {
      return with(bound, expression.tree());
    } finally {
      current = outer;
    }
  }

  private Sym with(Map<String, Sym> bound, OCLExpression<EClassifier> node) {
    Map<String, Sym> outer = variables;
    variables = bound;
    try {
      return encode(node);
    } finally {
      variables = outer;
    }
  }

  private Sym binding(List<String> names, List<Sym> values, OCLExpression<EClassifier> node) {
    Map<String, Sym> bound = new HashMap<>(variables);
    for (int i = 0; i < names.size(); i++) {
      bound.put(names.get(i), values.get(i));
    }
    return with(bound, node);
  }

  private Sym encode(OCLExpression<EClassifier> node) {
    gates.spend(2);
    if (gates.work() >= deadline) {
      return Sym.UNKNOWN;
    }
    // A part that reads the same variables gives the same gates, so it is encoded once.
    Use use = null;
    if (node instanceof LoopExp && !calls.isUnrolling()) {
      use =
          new Use(
              node, algebra.library().freeVariables(node).stream().map(variables::get).toList());
    }
    Sym value = known.get(use);
    if (value == null) {
      String why =
          "it depends on the order of a collection that has none, on an invalid part, or on an integer of more than 64 bits";
      try {
        value = withFallback(node, algebra.asKind(Values.kind(node.getType()), dispatch(node)));
      } catch (Unencodable | ArithmeticException e) {
        value = Sym.UNKNOWN;
        why = e instanceof Unencodable ? e.getMessage() : "an integer could need more than 64 bits";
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

  private Sym withFallback(OCLExpression<EClassifier> node, Sym value) {
    Fallback fallback = Marks.fallback(node).orElse(null);
    if (fallback == null) {
      return value;
    }
    return switch (fallback) {
      case NULL -> logic.nullIfInvalid(value);
      case FALSE -> logic.falseIfUndefined(value);
      case ZERO -> algebra.choices().choose(logic.undefined(value), scalars.constant(0), value);
    };
  }

  private Sym dispatch(OCLExpression<EClassifier> node) {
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
      Sym condition = encode(choice.getCondition());
      Shape.Truth truth = logic.truth(condition);
      Sym then = truth.yes() == Gates.FALSE ? Sym.INVALID : encode(choice.getThenExpression());
      Sym otherwise = truth.no() == Gates.FALSE ? Sym.INVALID : encode(choice.getElseExpression());
      return logic.strict(algebra.choices().choose(truth.yes(), then, otherwise), condition);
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
      SortedMap<String, Sym> parts = new TreeMap<>();
      literal.getPart().forEach(part -> parts.put(part.getName(), encode(part.getValue())));
      Sym[] given = parts.values().toArray(Sym[]::new);
      parts.replaceAll((name, part) -> algebra.bags().element(part));
      return logic.lenient(Sym.of(new Shape.Tuple(parts)), given);
    }
    return scalars.constant(literal(node));
  }

  private static Object literal(OCLExpression<EClassifier> node) {
    if (node instanceof IntegerLiteralExp<EClassifier> literal) {
      return Numbers.literal(literal);
    }
    if (node instanceof UnlimitedNaturalLiteralExp) {
      return Values.UNLIMITED;
    }
    if (node instanceof RealLiteralExp<EClassifier> literal) {
      return Numbers.literal(literal);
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
      return node instanceof NullLiteralExp ? null : Values.INVALID;
    }
    throw new Unencodable("this kind of expression has no encoding");
  }

  private Sym collection(CollectionLiteralExp<EClassifier> literal) {
    List<Item> items = new ArrayList<>();
    List<Sym> parts = new ArrayList<>();
    for (CollectionLiteralPart<EClassifier> part : literal.getPart()) {
      if (part instanceof CollectionItem<EClassifier> item) {
        Sym value = encode(item.getItem());
        parts.add(value);
        items.add(
            new Item(
                Marks.isImplicitSet(literal) ? gates.not(value.isNull) : Gates.TRUE,
                algebra.bags().element(value)));
      } else if (part instanceof CollectionRange<EClassifier> range) {
        Sym first = encode(range.getFirst());
        Sym last = encode(range.getLast());
        parts.add(logic.strict(Sym.NULL, first, last));
        Word from = scalars.word(first.shape);
        Word to = scalars.word(last.shape);
        if (!Scalars.isShort(from.min(), to.max(), MAX_RANGE + 1)) {
          throw new Unencodable("a range could be too long");
        }
        for (long n : LongStream.rangeClosed(from.min(), to.max()).toArray()) {
          Word number = Word.of(gates, n);
          items.add(
              new Item(
                  gates.not(gates.or(number.lessThan(from), to.lessThan(number))),
                  scalars.constant(Values.integer(n))));
        }
      }
    }
    Sym listed = Sym.of(algebra.bags().of(CollectionKind.SEQUENCE_LITERAL, items, Order.LISTED));
    return logic.lenient(listed, parts.toArray(Sym[]::new));
  }

  private Sym property(PropertyCallExp<EClassifier, EStructuralFeature> call) {
    Sym source = encode(call.getSource());
    EStructuralFeature property = call.getReferredProperty();
    Sym value =
        source.shape instanceof Shape.Tuple tuple
            ? tuple.parts().get(property.getName())
            : member(property, source, List.of());
    return passingOver(call, source, logic.strict(value, source));
  }

  private Sym passingOver(CallExp<EClassifier> call, Sym source, Sym result) {
    return Marks.isSafe(call) ? algebra.choices().choose(source.isNull, Sym.NULL, result) : result;
  }

  /** The value of a call's source. A safe call leaves out the nulls of a collection. */
  private Sym source(CallExp<EClassifier> call) {
    Sym source = encode(call.getSource());
    if (Marks.isSafe(call) && source.shape instanceof Shape.Items all) {
      Shape kept = algebra.bags().where(all, i -> gates.not(all.items().get(i).value().isNull));
      return new Sym(source.invalid, source.unknown, source.isNull, kept);
    }
    return source;
  }

  /** A property or an operation of each object that the source may be. */
  private Sym member(ETypedElement member, Sym source, List<Sym> arguments) {
    if (definitions.resolve(member, null).orElse(null) instanceof Definition.Body general
        && !(source.shape instanceof Shape.Cases)) {
      return calls.call(general, algebra.bags().element(source), arguments);
    }
    List<Item> branches = new ArrayList<>();
    CollectionKind kind =
        member.isMany()
            ? CollectionKind.getKind(member.isOrdered(), member.isUnique())
            : Values.kind(member.getEType());
    scalars
        .cases(source.shape)
        .forEach(
            (value, guard) ->
                branches.add(
                    new Item(guard, algebra.asKind(kind, member(member, value, arguments)))));
    return algebra.choices().select(branches);
  }

  private Sym member(ETypedElement member, Object self, List<Sym> arguments) {
    Definition definition =
        definitions.resolve(member, self instanceof Atom atom ? atom.type() : null).orElse(null);
    if (definition instanceof Definition.Body body) {
      if (Numbers.holdsFloat(member)) {
        throw new Unencodable("'" + member.getName() + "' is rounded to a float");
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
            ? scalars.constant(atom.type())
            : navigation.container(atom);
      }
    } else if (self instanceof ENamedElement element
        && member == EcorePackage.Literals.ENAMED_ELEMENT__NAME) {
      return scalars.constant(element.getName());
    }
    throw new Unencodable("'" + member.getName() + "' has no encoding");
  }

  private Sym operation(OperationCallExp<EClassifier, EOperation> call) {
    Operation operation = Operation.of(call);
    if (operation == Operation.ALL_INSTANCES) {
      EClassifier type = ((TypeExp<EClassifier>) call.getSource()).getReferredType();
      return Operations.literals(type)
          .map(scalars::constant)
          .orElseGet(() -> navigation.instances((EClass) type));
    }
    Sym source = source(call);
    if (CONNECTIVES.contains(operation)) {
      return passingOver(
          call, source, logical(operation, source, () -> encode(call.getArgument().get(0))));
    }
    List<Sym> operands = new ArrayList<>(List.of(source));
    call.getArgument().forEach(argument -> operands.add(encode(argument)));
    if (operation != null) {
      return passingOver(
          call,
          source,
          operation.isOnCollections()
              ? onCollections.apply(call, operands)
              : onScalars.apply(call, operands));
    }
    List<Sym> arguments = List.copyOf(operands.subList(1, operands.size()));
    Sym result =
        arguments.contains(Sym.INVALID)
            ? Sym.INVALID
            : member(call.getReferredOperation(), source, arguments);
    return passingOver(
        call, source, logic.strict(logic.lenient(result, arguments.toArray(Sym[]::new)), source));
  }

  /** The right side is left out where the left settles it, which is how a recursion ends. */
  private Sym logical(Operation operation, Sym left, Supplier<Sym> right) {
    Sym premise =
        operation == Operation.IMPLIES || operation == Operation.NOT ? logic.not(left) : left;
    return switch (operation) {
      case NOT -> premise;
      case XOR -> logic.xor(left, right.get());
      case AND -> logic.truth(left).no() == Gates.TRUE ? left : logic.and(left, right.get());
      default ->
          logic.truth(premise).yes() == Gates.TRUE ? premise : logic.or(premise, right.get());
    };
  }

  private Sym loop(LoopExp<EClassifier, EParameter> loop) {
    Sym source = source(loop);
    Shape.Items items = algebra.bags().items(source);
    List<String> names =
        new ArrayList<>(loop.getIterator().stream().map(Variable::getName).toList());
    Loops.Body body = values -> binding(names, List.of(values), loop.getBody());
    if (loop instanceof IterateExp<EClassifier, EParameter> fold) {
      names.add(fold.getResult().getName());
      return logic.strict(
          loops.iterate(fold, items, encode(fold.getResult().getInitExpression()), body), source);
    }
    return logic.strict(loops.iterator(loop, items, body), source);
  }
}
