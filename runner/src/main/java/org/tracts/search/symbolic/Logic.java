package org.tracts.search.symbolic;

import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.collect.Lists;
import org.tracts.search.symbolic.Symbol.Op;

/** Builds conditions, and folds those that are constant. */
final class Logic {
  private static final Set<Op> CONDITIONS =
      EnumSet.of(Op.NOT, Op.AND, Op.OR, Op.DEFINED, Op.KIND, Op.EQUAL, Op.LESS, Op.MEMBER);

  private static final Set<Op> ALWAYS_DEFINED =
      EnumSet.of(Op.OBJECT, Op.SIZE, Op.PLUS, Op.MINUS, Op.CALL);
  private static final Set<Object> TAKING_UNDEFINED = Set.of("=", "<>", "concat", "toString");

  private Logic() {}

  private static Symbol condition(Op op, Symbol... operands) {
    return new Symbol(op, "", SymbolSort.BOOLEAN, operands);
  }

  static Symbol not(Symbol condition) {
    if (condition.isConstant()) {
      return Symbol.constant(condition.equals(Symbol.FALSE));
    }
    return condition.op == Op.NOT ? condition.operand(0) : condition(Op.NOT, condition);
  }

  static Symbol and(Symbol one, Symbol other) {
    return connect(Op.AND, Symbol.TRUE, one, other);
  }

  static Symbol or(Symbol one, Symbol other) {
    return connect(Op.OR, Symbol.FALSE, one, other);
  }

  /** The parts of a conjunction, or else the condition alone. */
  static List<Symbol> conjuncts(Symbol condition) {
    return condition.op == Op.AND ? condition.operands : List.of(condition);
  }

  static Symbol implies(Symbol one, Symbol other) {
    return or(not(one), other);
  }

  private static Symbol connect(Op op, Symbol neutral, Symbol one, Symbol other) {
    Set<Symbol> parts = new LinkedHashSet<>();
    for (Symbol part : List.of(one, other)) {
      parts.addAll(part.op == op ? part.operands : List.of(part));
    }
    parts.remove(neutral);
    if (parts.contains(not(neutral))
        || parts.stream().anyMatch(part -> part.op == Op.NOT && parts.contains(part.operand(0)))) {
      return not(neutral);
    }
    return parts.size() > 1
        ? new Symbol(op, "", SymbolSort.BOOLEAN, List.copyOf(parts))
        : parts.stream().findFirst().orElse(neutral);
  }

  static Symbol choose(Symbol condition, Symbol then, Symbol otherwise) {
    if (condition.isConstant() || then.equals(otherwise)) {
      return condition.equals(Symbol.TRUE) ? then : otherwise;
    }
    SymbolSort sort =
        otherwise.op == Op.FAILURE
            ? then.sort
            : then.op == Op.FAILURE ? otherwise.sort : then.sort.join(otherwise.sort);
    return new Symbol(Op.IF, "", sort, condition, then, otherwise);
  }

  /** The condition that a value is true, and neither false nor anything else. */
  static Symbol isTrue(Symbol value) {
    if (CONDITIONS.contains(value.op)) {
      return value;
    } else if (value.op == Op.IF) {
      return choose(value.operand(0), isTrue(value.operand(1)), isTrue(value.operand(2)));
    }
    return equal(value, Symbol.TRUE);
  }

  static Symbol defined(Symbol value) {
    return value.isConstant() || ALWAYS_DEFINED.contains(value.op)
        ? Symbol.constant(!value.equals(Symbol.UNDEFINED))
        : condition(Op.DEFINED, value);
  }

  static Symbol kind(Symbol object, Collection<EClass> classes) {
    Set<EClass> possible = new LinkedHashSet<>(object.sort.classes());
    possible.retainAll(classes);
    return possible.size() == object.sort.classes().size() && object.sort.is(SymbolSort.Kind.OBJECT)
        ? defined(object)
        : new Symbol(Op.KIND, possible, SymbolSort.BOOLEAN, object);
  }

  /** The prover leaves it open unless both sorts are discrete. */
  static Symbol equal(Symbol one, Symbol other) {
    if (one.equals(Symbol.UNDEFINED) || other.equals(Symbol.UNDEFINED)) {
      return not(defined(one.equals(Symbol.UNDEFINED) ? other : one));
    } else if (one.isConstant() && other.isConstant() && areDiscrete(one, other)) {
      return Symbol.constant(one.data.equals(other.data));
    }
    return condition(Op.EQUAL, one, other);
  }

  static boolean areDiscrete(Symbol one, Symbol other) {
    return one.sort.isDiscrete() && other.sort.isDiscrete();
  }

  /** Of integers. {@code relation} is one of the four that order them. */
  static Symbol compare(String relation, Symbol one, Symbol other) {
    return switch (relation) {
      case "<" -> less(one, other);
      case ">" -> less(other, one);
      case "<=" -> not(less(other, one));
      default -> not(less(one, other));
    };
  }

  private static Symbol less(Symbol one, Symbol other) {
    return one.data instanceof Integer left
            && other.data instanceof Integer right
            && one.isConstant()
            && other.isConstant()
        ? Symbol.constant(left < right)
        : condition(Op.LESS, one, other);
  }

  static Symbol member(Symbol element, Symbol collection) {
    return condition(Op.MEMBER, element, collection);
  }

  static Symbol size(Symbol collection) {
    return new Symbol(Op.SIZE, "", SymbolSort.INTEGER, collection);
  }

  static Symbol notEmpty(Symbol collection) {
    return less(Symbol.constant(0), size(collection));
  }

  /** What holds whenever ATL has evaluated the value without failing. It has no short circuit. */
  static Symbol safe(Symbol value) {
    return safe(value, false);
  }

  /** The same, and also for each turn of each loop, which is too much to ask of the prover. */
  static Symbol safeThroughout(Symbol value) {
    return safe(value, true);
  }

  private static Symbol safe(Symbol value, boolean loops) {
    UnaryOperator<Symbol> safe = part -> safe(part, loops);
    UnaryOperator<Symbol> usable = part -> and(safe.apply(part), defined(part));
    List<Symbol> parts = value.operands;
    return switch (value.op) {
      case FAILURE -> Symbol.FALSE;
      case UNKNOWN -> Symbol.TRUE;
      case SELECT, COLLECT -> {
        Symbol turn = loops ? safe.apply(parts.get(2)) : Symbol.TRUE;
        Symbol failing =
            new Symbol(Op.SELECT, "", parts.get(0).sort, parts.get(0), parts.get(1), not(turn));
        yield and(
            safe.apply(parts.get(0)), turn.equals(Symbol.TRUE) ? turn : not(notEmpty(failing)));
      }
      case IF ->
          and(
              safe.apply(parts.get(0)),
              and(
                  implies(parts.get(0), safe.apply(parts.get(1))),
                  or(parts.get(0), safe.apply(parts.get(2)))));
      case GET -> {
        EClass owner = ((EStructuralFeature) value.data).getEContainingClass();
        Symbol object = parts.get(0);
        yield and(
            safe.apply(object),
            kind(object, Lists.filter(object.sort.classes(), owner::isSuperTypeOf)));
      }
      case CALL ->
          and(all(parts, TAKING_UNDEFINED.contains(value.data) ? safe : usable), inRange(value));
      case CONTAINER, LESS, PLUS, MINUS -> all(parts, usable);
      default -> all(parts, safe);
    };
  }

  private static Symbol inRange(Symbol call) {
    if (!call.data.equals("substring")) {
      return Symbol.TRUE;
    }
    Symbol length = new Symbol(Op.CALL, "size", SymbolSort.INTEGER, call.operand(0));
    return and(
        compare(">", call.operand(1), Symbol.constant(0)), compare("<=", call.operand(2), length));
  }

  private static Symbol all(List<Symbol> values, UnaryOperator<Symbol> test) {
    return values.stream().map(test).reduce(Symbol.TRUE, Logic::and);
  }
}
