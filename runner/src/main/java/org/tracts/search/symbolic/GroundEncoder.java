package org.tracts.search.symbolic;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import kodkod.engine.bool.BooleanValue;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.circuit.BitVector;
import org.tracts.circuit.Circuit;
import org.tracts.circuit.Gates;
import org.tracts.circuit.Slot;
import org.tracts.circuit.SlotDomain;
import org.tracts.collect.Lists;
import org.tracts.input.Limit;
import org.tracts.model.Features;
import org.tracts.scope.Domain;
import org.tracts.scope.Range;
import org.tracts.search.symbolic.Symbol.Op;

/**
 * Encodes symbols as bits, with no model behind them. Each symbol gets bits of its own, bound only
 * by axioms that hold in every valid model. An integer has all its 32 bits, and a collection has a
 * size and one witness. So what is unsatisfiable here is so for models of any size and any values.
 */
final class GroundEncoder {
  /** The name of the axioms that only say what the operations mean. */
  static final String MEANING = "";

  /** Strings, literals and objects are told apart by codes, of which there are always enough. */
  private static final int CODE_BITS = 16;

  private static final int MOST_SYMBOLS = 2_000;
  private static final int MOST_LISTED = 256;

  /** A single value. {@code classes} has the bit of each class that an object may have. */
  private record Bits(BooleanValue defined, BitVector content, Map<EClass, BooleanValue> classes) {}

  private final SourceSchema schema;
  private final CallTables tables;
  private final Circuit circuit;
  private final Gates gates;
  private final Map<Symbol, Bits> values = new LinkedHashMap<>();
  private final Map<Symbol, BitVector> sizes = new HashMap<>();
  private final Map<Symbol, BooleanValue> open = new HashMap<>();
  private final Map<Object, Integer> codes = new HashMap<>();
  private final Map<String, List<BooleanValue>> axioms = new LinkedHashMap<>();

  GroundEncoder(SourceSchema schema, Circuit circuit) {
    this.schema = schema;
    tables = new CallTables(schema);
    this.circuit = circuit;
    gates = circuit.gates();
  }

  /** By the name of what they come from. */
  Map<String, List<BooleanValue>> axioms() {
    return axioms;
  }

  void assume(String name, BooleanValue holds) {
    axioms.computeIfAbsent(name, key -> new ArrayList<>()).add(holds);
  }

  /** The objects that the conditions so far speak of. */
  List<Symbol> objects() {
    return Lists.filter(
        values.keySet(), one -> one.sort.is(SymbolSort.Kind.OBJECT) && one.op != Op.IF);
  }

  /** Past this, symbols get no more axioms, which only weakens the proof. */
  private boolean isFull() {
    return values.size() + sizes.size() > MOST_SYMBOLS;
  }

  BooleanValue holds(Symbol condition) {
    return switch (condition.op) {
      case CONSTANT -> Gates.of(condition.equals(Symbol.TRUE));
      case NOT -> gates.not(holds(condition.operand(0)));
      case AND -> gates.all(condition.operands, this::holds);
      case OR -> gates.any(condition.operands, this::holds);
      case IF ->
          gates.choose(
              holds(condition.operand(0)),
              holds(condition.operand(1)),
              holds(condition.operand(2)));
      case DEFINED -> bits(condition.operand(0)).defined();
      case KIND -> isKind(condition.operand(0), ((Set<?>) condition.data)::contains);
      case LESS ->
          bits(condition.operand(0)).content().lessThan(bits(condition.operand(1)).content());
      case EQUAL ->
          Logic.areDiscrete(condition.operand(0), condition.operand(1))
              ? equal(condition.operand(0), condition.operand(1))
              : open.computeIfAbsent(condition, key -> bit());
      case MEMBER -> member(condition.operand(0), condition.operand(1));
      default -> throw new IllegalArgumentException(condition.op + " is no condition");
    };
  }

  BooleanValue isKind(Symbol object, Predicate<EClass> wanted) {
    return gates.and(bits(object).defined(), gates.anyWhere(bits(object).classes(), wanted));
  }

  private BooleanValue equal(Symbol one, Symbol other) {
    Bits left = bits(one);
    Bits right = bits(other);
    BooleanValue same = Gates.FALSE;
    if (one.sort.kind() == other.sort.kind()) {
      same = left.content().equalTo(right.content());
    }
    if (one.sort.is(SymbolSort.Kind.OBJECT)) {
      Function<EClass, BooleanValue> both =
          type ->
              gates.and(left.classes().get(type), right.classes().getOrDefault(type, Gates.FALSE));
      same = gates.and(same, gates.any(left.classes().keySet(), both));
    }
    return gates.choose(
        left.defined(), gates.and(right.defined(), same), gates.not(right.defined()));
  }

  private Slot slot(int options) {
    return circuit.slot(
        new Slot.Role(Slot.Kind.SWITCH, -1, null, -1), new SlotDomain.Upto(options));
  }

  private BooleanValue bit() {
    return circuit.is(slot(2), 1);
  }

  private BitVector natural(int width) {
    List<BooleanValue> bits = new ArrayList<>();
    while (bits.size() < width) {
      bits.addAll(circuit.bits(slot(1 << Math.min(width - bits.size(), CODE_BITS))));
    }
    return BitVector.unsigned(gates, bits, (1L << width) - 1);
  }

  private BitVector number(long value) {
    return BitVector.of(gates, value);
  }

  private Bits free(SymbolSort sort) {
    if (sort.isCollection() || sort.is(SymbolSort.Kind.UNDEFINED)) {
      return new Bits(Gates.of(sort.isCollection()), number(0), Map.of());
    }
    Map<EClass, BooleanValue> classes = new LinkedHashMap<>();
    if (!sort.classes().isEmpty()) {
      Slot type = slot(sort.classes().size());
      sort.classes().forEach(one -> classes.put(one, circuit.is(type, classes.size())));
    }
    BitVector content =
        switch (sort.kind()) {
          case BOOLEAN -> natural(1);
          case INTEGER -> natural(Integer.SIZE).plus(number(Integer.MIN_VALUE));
          case OBJECT, STRING, ENUM -> natural(CODE_BITS);
          default -> number(0);
        };
    return new Bits(
        sort.is(SymbolSort.Kind.OBJECT) && classes.isEmpty() ? Gates.FALSE : bit(),
        content,
        classes);
  }

  private Bits bits(Symbol value) {
    Bits known = values.get(value);
    if (known != null) {
      return known;
    }
    Bits bits =
        switch (value.op) {
          case CONSTANT -> constant(value);
          case NOT, AND, OR, DEFINED, KIND, EQUAL, LESS, MEMBER ->
              new Bits(Gates.TRUE, number(1).onlyIf(holds(value)), Map.of());
          case SIZE -> new Bits(Gates.TRUE, size(value.operand(0)), Map.of());
          default -> free(value.sort);
        };
    values.put(value, bits);
    if (!isFull() && !value.sort.isCollection()) {
      constrain(value, bits);
    }
    return bits;
  }

  private Bits constant(Symbol value) {
    long content;
    if (value.data instanceof Integer number) {
      content = number;
    } else if (value.data instanceof Boolean holds) {
      content = holds ? 1 : 0;
    } else {
      content = codes.computeIfAbsent(value.data, key -> codes.size());
    }
    return new Bits(Gates.of(!value.equals(Symbol.UNDEFINED)), number(content), Map.of());
  }

  /** What follows if two values are the same one. */
  private BooleanValue same(Symbol one, Symbol other) {
    if (other.op == Op.FAILURE) {
      return Gates.TRUE;
    } else if (one.sort.isCollection() && other.sort.isCollection()) {
      return size(one).equalTo(size(other));
    }
    return Logic.areDiscrete(one, other)
        ? equal(one, other)
        : gates.same(bits(one).defined(), bits(other).defined());
  }

  private void constrain(Symbol value, Bits bits) {
    switch (value.op) {
      case IF -> assume(MEANING, eitherWay(value, branch -> same(value, branch)));
      case GET -> feature(value, number(1).onlyIf(bits.defined()));
      case CALL -> {
        assume(MEANING, bits.defined());
        assume(MEANING, holds(StringFacts.about(value)));
        tables
            .rows(value)
            .forEach((operands, result) -> assume(MEANING, row(value, operands, result)));
      }
      case CONTAINER ->
          assume(
              "the scope's roots",
              gates.implies(
                  isKind(value.operand(0), type -> !schema.mayBeRoot(type)), bits.defined()));
      case PLUS, MINUS -> {
        BitVector left = bits(value.operand(0)).content();
        BitVector right = bits(value.operand(1)).content();
        BitVector exact = value.op == Op.PLUS ? left.plus(right) : left.minus(right);
        List<Integer> places = Lists.tabulate(Integer.SIZE, i -> i);
        assume(MEANING, bits.defined());
        assume(MEANING, gates.all(places, i -> gates.same(exact.bit(i), bits.content().bit(i))));
      }
      case ELEMENT ->
          assume(
              MEANING,
              gates.choose(
                  notEmpty(value.operand(0)),
                  member(value, value.operand(0)),
                  gates.not(bits.defined())));
      default -> {}
    }
  }

  private BooleanValue row(Symbol call, List<Symbol> operands, Symbol result) {
    return gates.implies(
        gates.all(Lists.tabulate(operands.size(), i -> equal(call.operand(i), operands.get(i)))),
        equal(call, result));
  }

  private BooleanValue eitherWay(Symbol choice, Function<Symbol, BooleanValue> test) {
    return gates.choose(
        holds(choice.operand(0)), test.apply(choice.operand(1)), test.apply(choice.operand(2)));
  }

  private void feature(Symbol value, BitVector entries) {
    EStructuralFeature feature = (EStructuralFeature) value.data;
    Symbol object = value.operand(0);
    String name = Features.name(feature);
    for (EClass type : SourceSchema.owners(object, feature)) {
      BooleanValue here = gates.and(bits(object).defined(), bits(object).classes().get(type));
      Range range = schema.entries(type, feature);
      assume(
          schema.declaresEntries(type, feature)
              ? schema.scope().linksKey(type, feature)
              : "the multiplicity of " + name,
          gates.implies(here, entries.between(range.min(), range.max())));
      if (schema.isAlwaysContainedBy(type, feature)) {
        assume("the scope's roots", gates.implies(here, bits(value).defined()));
      }
      if (feature instanceof EAttribute attribute && !feature.isMany()) {
        assume("the type of " + name, gates.implies(here, hasType(value, attribute)));
        schema
            .scope()
            .valuesKey(type, attribute)
            .ifPresent(
                key ->
                    assume(
                        key,
                        gates.implies(
                            here, isAmong(value, schema.scope().values(type, attribute)))));
      }
    }
  }

  private BooleanValue hasType(Symbol value, EAttribute attribute) {
    if (attribute.getEType() instanceof EEnum type) {
      // EMF stores the default literal in place of null.
      boolean filled = !attribute.isUnsettable() && attribute.getDefaultValue() != null;
      return gates.or(
          filled ? Gates.FALSE : gates.not(bits(value).defined()),
          gates.any(type.getELiterals(), literal -> equal(value, SourceSchema.constant(literal))));
    }
    Class<?> stored = attribute.getEType().getInstanceClass();
    return stored != null && stored.isPrimitive() && attribute.getDefaultValue() != null
        ? bits(value).defined()
        : Gates.TRUE;
  }

  private BooleanValue isAmong(Symbol value, Domain domain) {
    if (value.sort.is(SymbolSort.Kind.INTEGER) && domain.first().isPresent()) {
      long first = domain.first().getAsLong();
      return gates.and(
          bits(value).defined(), bits(value).content().between(first, first + domain.size() - 1));
    } else if (!value.sort.isDiscrete() || domain.hasPattern() || domain.size() > MOST_LISTED) {
      return Gates.TRUE;
    }
    return gates.any(
        Lists.tabulate(domain.size(), i -> equal(value, SourceSchema.constant(domain.value(i)))));
  }

  private BooleanValue notEmpty(Symbol collection) {
    return gates.not(size(collection).equalTo(0));
  }

  private BitVector size(Symbol collection) {
    BitVector size = sizes.get(collection);
    if (size == null) {
      size = natural(Integer.SIZE - 1);
      sizes.put(collection, size);
      if (!isFull() && collection.sort.isCollection()) {
        constrain(collection, size);
        Symbol witness = new Symbol(Op.VARIABLE, List.of(collection), collection.sort.element());
        assume(MEANING, gates.implies(notEmpty(collection), member(witness, collection)));
      }
    }
    return size;
  }

  private void constrain(Symbol collection, BitVector size) {
    switch (collection.op) {
      case GET -> feature(collection, size);
      case EXTENT -> {
        List<Range> ranges = Lists.map(collection.sort.classes(), schema.scope()::objects);
        long least = ranges.stream().mapToLong(Range::min).sum();
        long most = ranges.stream().mapToLong(Range::max).sum();
        // What Tracts can hold is no bound of the tract's.
        assume(
            "the scope's numbers of objects",
            size.between(least, most < Limit.OBJECTS.max() ? most : Integer.MAX_VALUE));
      }
      case IF -> assume(MEANING, eitherWay(collection, branch -> same(collection, branch)));
      case COLLECT -> assume(MEANING, size.equalTo(size(collection.operand(0))));
      case SELECT -> assume(MEANING, gates.not(size(collection.operand(0)).lessThan(size)));
      case LIST -> {
        int most = collection.operands.size();
        assume(MEANING, size.between(Math.min(1, most), most));
      }
      case REORDERED -> {
        assume(MEANING, gates.not(size(collection.operand(0)).lessThan(size)));
        assume(MEANING, gates.implies(notEmpty(collection.operand(0)), notEmpty(collection)));
      }
      case UNION ->
          assume(
              MEANING,
              gates.implies(gates.any(collection.operands, this::notEmpty), notEmpty(collection)));
      default -> {}
    }
  }

  /** What follows if the value is in the collection. It may only be asserted, never denied. */
  private BooleanValue member(Symbol element, Symbol collection) {
    if (isFull() || !collection.sort.isCollection()) {
      return Gates.TRUE;
    }
    BooleanValue more =
        switch (collection.op) {
          case GET, EXTENT ->
              collection.sort.kind() == SymbolSort.Kind.OBJECT
                      && element.sort.is(SymbolSort.Kind.OBJECT)
                  ? isKind(element, collection.sort.classes()::contains)
                  : Gates.TRUE;
          case IF -> eitherWay(collection, branch -> member(element, branch));
          case LIST -> gates.any(collection.operands, listed -> same(element, listed));
          case UNION -> gates.any(collection.operands, part -> member(element, part));
          case REORDERED -> member(element, collection.operand(0));
          case SELECT -> {
            // The element may have a wider sort than the one that the condition was made for.
            Symbol own = own(element, collection);
            Symbol test = collection.bodyFor(own);
            yield gates.and(
                member(own, collection.operand(0)),
                own == element ? Gates.TRUE : same(element, own),
                holds(Logic.and(Logic.safe(test), test)));
          }
          case COLLECT -> {
            Symbol origin = origin(element, collection);
            yield gates.and(
                member(origin, collection.operand(0)),
                element.sort.isCollection()
                    ? Gates.TRUE
                    : same(element, collection.bodyFor(origin)));
          }
          case FLATTEN -> flattened(element, collection);
          default -> Gates.TRUE;
        };
    return gates.and(notEmpty(collection), more);
  }

  private BooleanValue flattened(Symbol element, Symbol collection) {
    Symbol nested = collection.operand(0);
    if (nested.op != Op.COLLECT) {
      return notEmpty(nested);
    }
    Symbol origin = origin(element, nested);
    return gates.and(member(origin, nested.operand(0)), member(element, nested.bodyFor(origin)));
  }

  private static Symbol own(Symbol element, Symbol select) {
    return element.sort.equals(select.operand(1).sort) ? element : origin(element, select);
  }

  /** The value of a loop's iterator that gave the element. */
  private static Symbol origin(Symbol element, Symbol loop) {
    return new Symbol(Op.VARIABLE, List.of(element, loop), loop.operand(1).sort);
  }
}
