package org.tracts.search.symbolic;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.atl.value.EnumValue;
import org.tracts.collect.Lists;
import org.tracts.model.Metamodel;
import org.tracts.ocl.print.Formula;
import org.tracts.search.symbolic.Symbol.Op;

/**
 * Writes a condition as OCL for people to read. Unlike {@link OclPrinter} it leaves no part out: a
 * condition is printed whole or not at all. Where ATL would fail, the OCL may have any value.
 */
final class InvariantPrinter {
  private static final int CLASSES_LISTED = 4;

  private static final class Unprintable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Unprintable() {
      super(null, null, false, false);
    }
  }

  /**
   * @param type the class that OCL knows it or its elements to have, or null
   * @param ordered whether it is a collection that has a first element
   */
  private record Typed(Formula text, EClass type, boolean ordered) {
    Typed(Formula text) {
      this(text, null, false);
    }

    Typed with(Formula other) {
      return new Typed(other, type, ordered);
    }
  }

  private final SourceSchema schema;
  private final Metamodel metamodel;
  private final Map<Symbol, Typed> named = new HashMap<>();

  private InvariantPrinter(SourceSchema schema) {
    this.schema = schema;
    metamodel = schema.scope().metamodel();
  }

  /** {@code self} is the part of the condition that stands for the object of the context. */
  static Optional<Formula> print(
      Symbol condition, Symbol self, EClass context, SourceSchema schema) {
    InvariantPrinter printer = new InvariantPrinter(schema);
    printer.named.put(self, new Typed(Formula.SELF, context, false));
    try {
      return Optional.of(printer.condition(condition));
    } catch (Unprintable e) {
      return Optional.empty();
    }
  }

  private Formula condition(Symbol test) {
    return switch (test.op) {
      case NOT -> condition(test.operand(0)).not();
      case AND -> conjunction(test.operands);
      case OR -> conjunction(Lists.map(test.operands, Logic::not)).not();
      case IF -> choice(test.operand(0), test.operand(1), test.operand(2));
      case DEFINED -> defined(test.operand(0));
      case KIND -> kind(test);
      case EQUAL -> equality(test.operand(0), test.operand(1));
      case LESS -> less(test.operand(0), test.operand(1));
      case FAILURE -> Formula.FALSE;
      default -> value(test).text();
    };
  }

  /** Parts that keep one value from several constants become one part. */
  private Formula conjunction(List<Symbol> parts) {
    List<Formula> printed = new ArrayList<>();
    Lists.groupBy(parts, part -> isExclusion(part) ? part.operand(0).operand(0) : part)
        .forEach(
            (value, same) ->
                printed.add(
                    same.size() == 1
                        ? condition(same.get(0))
                        : value(value)
                            .text()
                            .among(
                                Lists.map(same, one -> constant(one.operand(0).operand(1), value)))
                            .not()));
    return Formula.all(printed);
  }

  private static boolean isExclusion(Symbol part) {
    return part.op == Op.NOT
        && part.operand(0).op == Op.EQUAL
        && part.operand(0).operand(1).isConstant();
  }

  private Formula choice(Symbol test, Symbol then, Symbol otherwise) {
    Formula first = condition(then);
    Formula second = condition(otherwise);
    if (first.equals(second)) {
      return first;
    }
    Formula when = condition(test);
    if (first.equals(Formula.TRUE) || second.equals(Formula.FALSE)) {
      return first.equals(Formula.TRUE)
          ? when.not().implies(second)
          : Formula.all(List.of(when, first));
    } else if (second.equals(Formula.TRUE) || first.equals(Formula.FALSE)) {
      return second.equals(Formula.TRUE)
          ? when.implies(first)
          : Formula.all(List.of(when.not(), second));
    }
    return Formula.choice(when, first, second);
  }

  private Formula defined(Symbol value) {
    if (named.containsKey(value) && value.sort.is(SymbolSort.Kind.OBJECT)
        || value.sort.isCollection()) {
      return Formula.TRUE;
    }
    return switch (value.op) {
      case FAILURE -> Formula.FALSE;
      case IF ->
          choice(
              value.operand(0), Logic.defined(value.operand(1)), Logic.defined(value.operand(2)));
      case ELEMENT ->
          value.operands.size() == 1
              ? notEmpty(value.operand(0))
              : value(Logic.size(value.operand(0)))
                  .text()
                  .infix(">=", value(value.operand(1)).text());
      default -> value(value).text().infix("<>", Formula.NULL);
    };
  }

  private Formula kind(Symbol test) {
    Symbol object = test.operand(0);
    Typed value = value(object);
    List<EClass> possible = Lists.filter(object.sort.classes(), type -> mayBe(value, type));
    List<EClass> wanted = Lists.filter(possible, ((Set<?>) test.data)::contains);
    List<EClass> others = Lists.filter(possible, type -> !wanted.contains(type));
    Formula tested =
        others.isEmpty() || wanted.isEmpty()
            ? wanted.isEmpty() ? Formula.FALSE : Formula.TRUE
            : exactType(wanted, possible)
                .map(type -> value.text().call("oclIsKindOf", type(type)))
                .or(
                    () ->
                        exactType(others, possible)
                            .map(type -> value.text().call("oclIsKindOf", type(type)).not()))
                .orElseGet(
                    () ->
                        wanted.size() <= others.size()
                            ? listed(value, wanted)
                            : listed(value, others).not());
    boolean certain = object.data instanceof EReference link && link.isRequired();
    return Formula.all(List.of(certain ? Formula.TRUE : defined(object), tested));
  }

  private static boolean mayBe(Typed value, EClass type) {
    return value.type() == null || value.type().isSuperTypeOf(type);
  }

  /** The class that has just the wanted ones among its possible kinds. */
  static Optional<EClass> exactType(List<EClass> wanted, List<EClass> possible) {
    return SourceSchema.commonType(new LinkedHashSet<>(wanted))
        .filter(type -> Lists.filter(possible, type::isSuperTypeOf).size() == wanted.size());
  }

  private Formula listed(Typed value, List<EClass> classes) {
    require(classes.size() <= CLASSES_LISTED);
    return Formula.any(Lists.map(classes, type -> value.text().call("oclIsTypeOf", type(type))));
  }

  private Formula equality(Symbol left, Symbol right) {
    if (left.isConstant() && !right.isConstant()) {
      return equality(right, left);
    } else if (left.op == Op.IF && right.isConstant()) {
      return choice(
          left.operand(0),
          Logic.equal(left.operand(1), right),
          Logic.equal(left.operand(2), right));
    } else if (left.op == Op.SIZE && right.equals(Symbol.constant(0))) {
      return notEmpty(left.operand(0)).not();
    } else if (right.equals(Symbol.TRUE)) {
      return condition(left);
    }
    return value(left)
        .text()
        .infix("=", right.isConstant() ? constant(right, left) : value(right).text());
  }

  private Formula less(Symbol left, Symbol right) {
    if (right.op == Op.SIZE && left.equals(Symbol.constant(0))) {
      return notEmpty(right.operand(0));
    }
    return left.isConstant()
        ? value(right).text().infix(">", value(left).text())
        : value(left).text().infix("<", value(right).text());
  }

  private Formula notEmpty(Symbol collection) {
    return switch (collection.op) {
      case SELECT -> loop(collection, (source, each) -> iterate(source, "exists", each)).text();
      case REORDERED, COLLECT -> notEmpty(collection.operand(0));
      case LIST -> collection.operands.isEmpty() ? Formula.FALSE : Formula.TRUE;
      case IF ->
          choice(
              collection.operand(0),
              Logic.notEmpty(collection.operand(1)),
              Logic.notEmpty(collection.operand(2)));
      default -> value(collection).text().arrow("notEmpty");
    };
  }

  /** The iterator and the body of a loop. */
  private record Body(Formula iterator, Typed value) {}

  private static Typed iterate(Typed source, String operation, Body body) {
    return source.with(source.text().loop(operation, body.iterator(), body.value().text()));
  }

  /** A test of the iterator's class becomes a {@code selectByKind}, which spares all casts. */
  private Typed loop(Symbol loop, BiFunction<Typed, Body, Typed> finish) {
    Typed source = value(loop.operand(0));
    Symbol each = loop.operand(1);
    require(!each.sort.isCollection());
    for (Symbol part :
        loop.op == Op.SELECT ? Logic.conjuncts(loop.operand(2)) : List.<Symbol>of()) {
      if (part.op == Op.KIND && part.operand(0).equals(each)) {
        List<EClass> possible = List.copyOf(each.sort.classes());
        Optional<EClass> kind =
            exactType(Lists.filter(possible, ((Set<?>) part.data)::contains), possible);
        if (kind.isPresent()) {
          Formula narrowed = source.text().arrow("selectByKind", type(kind.get()));
          source = new Typed(narrowed, kind.get(), source.ordered());
        }
      }
    }
    Formula iterator =
        Formula.iterator(
            source.type() == null ? "" : source.type().getName(),
            Lists.map(named.values(), Typed::text));
    // An inner loop may have the same variable as an outer one, whose name is still in use.
    Typed outer = named.put(each, new Typed(iterator, source.type(), false));
    try {
      Symbol body = loop.operand(2);
      return finish.apply(
          source,
          new Body(iterator, loop.op == Op.SELECT ? new Typed(condition(body)) : value(body)));
    } finally {
      named.compute(each, (same, own) -> outer);
    }
  }

  private Typed value(Symbol value) {
    if (named.containsKey(value)) {
      return named.get(value);
    }
    return switch (value.op) {
      case CONSTANT -> new Typed(constant(value, value));
      case GET -> feature(value);
      case CONTAINER -> new Typed(value(value.operand(0)).text().call("oclContainer"));
      case EXTENT ->
          new Typed(type((EClass) value.data).call("allInstances"), (EClass) value.data, false);
      case IF -> conditional(value);
      case NOT, AND, OR, DEFINED, KIND, EQUAL, LESS -> new Typed(condition(value));
      case PLUS, MINUS -> infix(value, value.op == Op.PLUS ? "+" : "-");
      case CALL -> call(value);
      case SIZE -> new Typed(value(value.operand(0)).text().arrow("size"));
      case SELECT ->
          loop(
              value,
              (source, body) ->
                  body.value().text().equals(Formula.TRUE)
                      ? source
                      : iterate(source, "select", body));
      case COLLECT ->
          loop(
              value,
              (source, body) ->
                  new Typed(
                      iterate(source, "collect", body).text(),
                      body.value().type(),
                      source.ordered()));
      case FLATTEN -> value(value.operand(0));
      case REORDERED -> {
        Typed all = value(value.operand(0));
        yield value.data.equals("asSet") && value.operand(0).op == Op.COLLECT
            ? new Typed(all.text().arrow("asSet"), all.type(), false)
            : all;
      }
      case LIST ->
          new Typed(
              Formula.sequence(Lists.map(value.operands, one -> value(one).text())), null, true);
      case ELEMENT -> element(value);
      default -> throw new Unprintable();
    };
  }

  private Typed feature(Symbol read) {
    EStructuralFeature feature = (EStructuralFeature) read.data;
    Typed owner = value(read.operand(0));
    EClass declaring = feature.getEContainingClass();
    Formula cast =
        owner.type() != null && declaring.isSuperTypeOf(owner.type())
            ? owner.text()
            : owner.text().call("oclAsType", type(declaring));
    return new Typed(
        cast.get(feature.getName()),
        feature instanceof EReference link ? link.getEReferenceType() : null,
        feature.isOrdered());
  }

  private Typed conditional(Symbol choice) {
    if (choice.operand(2).op == Op.FAILURE) {
      return value(choice.operand(1));
    }
    require(choice.sort.kind() != SymbolSort.Kind.UNKNOWN);
    Typed then = value(choice.operand(1));
    Typed otherwise = value(choice.operand(2));
    return new Typed(
        Formula.choice(condition(choice.operand(0)), then.text(), otherwise.text()),
        then.type() == otherwise.type() ? then.type() : null,
        false);
  }

  private Typed element(Symbol element) {
    Symbol all = element.operand(0);
    while (all.op == Op.REORDERED && all.operands.size() == 1) {
      all = all.operand(0);
    }
    if (all.op == Op.SELECT && element.data.equals("first")) {
      return loop(all, (source, body) -> iterate(source, "any", body));
    }
    Typed source = value(all);
    Formula inOrder = source.ordered() ? source.text() : source.text().arrow("asSequence");
    return source.with(
        element.operands.size() == 1
            ? inOrder.arrow((String) element.data)
            : inOrder.arrow("at", value(element.operand(1)).text()));
  }

  private Typed infix(Symbol call, String operator) {
    return new Typed(value(call.operand(0)).text().infix(operator, value(call.operand(1)).text()));
  }

  private Typed call(Symbol call) {
    String name = (String) call.data;
    if (!Character.isLetter(name.charAt(0))) {
      return infix(call, name);
    }
    List<Formula> operands = Lists.map(call.operands, operand -> value(operand).text());
    Formula text = operands.get(0).call(name, operands.stream().skip(1).toArray(Formula[]::new));
    // ATL counts these from 0, and OCL from 1.
    return new Typed(
        name.matches("indexOf|lastIndexOf") ? text.infix("-", Formula.integer(1)) : text);
  }

  /** {@code compared} tells the type of an enumeration's literal. */
  private Formula constant(Symbol constant, Symbol compared) {
    if (constant.equals(Symbol.UNDEFINED)) {
      return Formula.NULL;
    } else if (constant.data instanceof EnumValue literal
        && compared.data instanceof EAttribute attribute
        && attribute.getEType() instanceof EEnum type) {
      return Formula.literal(type.getEEnumLiteralByLiteral(literal.name()), type, metamodel)
          .orElseThrow(Unprintable::new);
    }
    return Formula.literal(constant.data).orElseThrow(Unprintable::new);
  }

  private Formula type(EClass type) {
    return Formula.type(type, schema.scope().metamodel());
  }

  private static void require(boolean printable) {
    if (!printable) {
      throw new Unprintable();
    }
  }
}
