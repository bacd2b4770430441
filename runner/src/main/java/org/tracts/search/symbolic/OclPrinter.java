package org.tracts.search.symbolic;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.atl.value.EnumValue;
import org.tracts.atl.value.Undefined;
import org.tracts.collect.Lists;
import org.tracts.search.symbolic.Symbol.Op;

/**
 * Writes a path condition as an OCL query. A condition with a part that OCL cannot say is weakened
 * to true. The query only guides the search for a model, so it may neglect overflow.
 */
final class OclPrinter {
  /**
   * @param objects how many objects of each concrete class a model of it may need
   */
  record Query(String text, Map<EClass, Integer> objects) {}

  private static final class Unprintable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Unprintable() {
      super(null, null, false, false);
    }
  }

  private static final String TRUE = "true";
  private static final int MOST_COUNTED = 12;
  private static final int LARGEST_CONJUNCT = 600;

  /** Of the classes that an object may have, the solver is offered this many. */
  private static final int CLASSES_TRIED = 3;

  private final SourceSchema schema;
  private final Map<Symbol, String> variables = new HashMap<>();
  private final Map<EClass, Integer> objects = new LinkedHashMap<>();
  private final Set<Object> counted = new HashSet<>();

  private OclPrinter(SourceSchema schema) {
    this.schema = schema;
  }

  static Query print(ReachCondition path, SourceSchema schema) {
    OclPrinter printer = new OclPrinter(schema);
    return new Query(printer.facts(Lists.map(path.steps(), step -> step.fact)), printer.objects);
  }

  /** The parts of a condition that OCL can say, in no more than a moderate length. */
  static List<String> conjuncts(Symbol condition, SourceSchema schema) {
    return Logic.conjuncts(condition).stream()
        .filter(part -> part.size <= LARGEST_CONJUNCT)
        .map(part -> new OclPrinter(schema).may(part, true))
        .filter(text -> !text.equals(TRUE))
        .toList();
  }

  private String facts(List<Symbol> facts) {
    List<String> parts = new ArrayList<>();
    for (int i = 0; i < facts.size(); i++) {
      Symbol fact = facts.get(i);
      if (fact.op != Op.MEMBER) {
        parts.add(may(fact, true));
        continue;
      }
      Optional<String> source = attempt(() -> value(fact.operand(1)));
      if (source.isPresent()) {
        List<Symbol> rest = facts.subList(i + 1, facts.size());
        parts.add(source.get() + loop("exists", fact.operand(0), () -> facts(rest)));
        break;
      }
    }
    return connect(true, parts);
  }

  private static Optional<String> attempt(Supplier<String> text) {
    try {
      return Optional.of(text.get());
    } catch (Unprintable e) {
      return Optional.empty();
    }
  }

  private static String connect(boolean all, List<String> parts) {
    List<String> left = parts.stream().filter(part -> !part.equals(TRUE)).distinct().toList();
    if (left.isEmpty() || !all && parts.contains(TRUE)) {
      return TRUE;
    }
    return left.size() == 1 ? left.get(0) : "(" + String.join(all ? " and " : " or ", left) + ")";
  }

  /** OCL that is true where the condition may be as wanted. */
  private String may(Symbol condition, boolean wanted) {
    return switch (condition.op) {
      case CONSTANT -> String.valueOf(condition.data.equals(wanted));
      case NOT -> may(condition.operand(0), !wanted);
      case AND, OR ->
          connect(
              condition.op == Op.AND == wanted,
              Lists.map(condition.operands, part -> may(part, wanted)));
      case IF -> {
        IntFunction<String> way =
            i ->
                connect(
                    true,
                    List.of(may(condition.operand(0), i == 1), may(condition.operand(i), wanted)));
        yield connect(false, List.of(way.apply(1), way.apply(2)));
      }
      case LESS -> attempt(() -> less(condition, wanted)).orElse(TRUE);
      default ->
          attempt(() -> atom(condition))
              .map(text -> wanted ? text : "(not " + text + ")")
              .orElse(TRUE);
    };
  }

  /** That a selection is empty is weakened as a whole, so its body is weakened the other way. */
  private String less(Symbol condition, boolean wanted) {
    Symbol size = condition.operand(1);
    if (!wanted
        && size.op == Op.SIZE
        && size.operand(0).op == Op.SELECT
        && condition.equals(Logic.notEmpty(size.operand(0)))) {
      Symbol select = size.operand(0);
      return value(select.operand(0))
          + loop("forAll", select.operand(1), () -> may(select.operand(2), false));
    }
    String text = comparison(condition.operand(0), "<", size);
    return wanted ? text : "(not " + text + ")";
  }

  private String atom(Symbol condition) {
    Symbol first = condition.operand(0);
    return switch (condition.op) {
      case DEFINED -> {
        require(!first.sort.isCollection());
        yield "(not " + value(first) + ".oclIsUndefined())";
      }
      case KIND ->
          kind(first, Lists.filter(first.sort.classes(), ((Set<?>) condition.data)::contains));
      case EQUAL -> comparison(first, "=", condition.operand(1));

      default -> throw new Unprintable();
    };
  }

  private String kind(Symbol object, List<EClass> classes) {
    String value = value(object);
    need(List.of(object, classes), classes, 1);
    Predicate<EClass> isExact =
        type -> Lists.filter(object.sort.classes(), type::isSuperTypeOf).equals(classes);
    String test =
        SourceSchema.commonType(new LinkedHashSet<>(classes))
            .filter(isExact)
            .map(type -> value + ".oclIsKindOf(" + name(type) + ")")
            .orElseGet(
                () ->
                    classes.stream()
                        .map(type -> value + ".oclIsTypeOf(" + name(type) + ")")
                        .reduce("false", (one, other) -> one + " or " + other));
    return "(not " + value + ".oclIsUndefined() and (" + test + "))";
  }

  /** Moves constants to one side, since the solver is offered the values next to literals. */
  private String comparison(Symbol left, String relation, Symbol right) {
    boolean mirrored = left.isConstant();
    Symbol term = mirrored ? right : left;
    Symbol other = mirrored ? left : right;
    if (!other.isConstant()) {
      require(left.sort.kind() == right.sort.kind());
      return "(" + value(left) + " " + relation + " " + value(right) + ")";
    }
    String literal;
    if (other.data instanceof Integer number && term.sort.is(SymbolSort.Kind.INTEGER)) {
      long bound = number;
      while ((term.op == Op.PLUS || term.op == Op.MINUS) && term.operand(1).isConstant()) {
        bound += (term.op == Op.PLUS ? -1L : 1L) * (Integer) term.operand(1).data;
        term = term.operand(0);
      }
      if (term.op == Op.SIZE && bound > 0) {
        need(term, term.operand(0).sort.classes(), (int) Math.min(bound + 1, MOST_COUNTED));
      }
      literal = String.valueOf(bound);
    } else if (other.data instanceof EnumValue wanted) {
      literal = enumLiteral(term, wanted);
    } else {
      require(term.sort.kind() == other.sort.kind());
      literal = value(other);
    }
    return "(%s %s %s)"
        .formatted(value(term), mirrored && relation.equals("<") ? ">" : relation, literal);
  }

  private String enumLiteral(Symbol compared, EnumValue wanted) {
    if (compared.data instanceof EAttribute attribute
        && attribute.getEType() instanceof EEnum type
        && type.getEEnumLiteralByLiteral(wanted.name()) != null) {
      return name(type) + "::" + name(type.getEEnumLiteralByLiteral(wanted.name()).getName());
    }
    throw new Unprintable();
  }

  private String value(Symbol value) {
    if (value.sort.is(SymbolSort.Kind.OBJECT) && value.op != Op.IF) {
      need(value, value.sort.classes(), 1);
    }
    return switch (value.op) {
      case CONSTANT -> constant(value.data);
      case VARIABLE, OBJECT ->
          Optional.ofNullable(variables.get(value)).orElseThrow(Unprintable::new);
      case GET -> {
        EStructuralFeature feature = (EStructuralFeature) value.data;
        yield cast(value.operand(0), feature.getEContainingClass()) + "." + name(feature.getName());
      }
      case CONTAINER -> value(value.operand(0)) + ".oclContainer()";
      case EXTENT -> name((EClass) value.data) + ".allInstances()";
      case IF -> choice(value);
      case NOT, AND, OR, DEFINED, KIND, EQUAL, LESS -> may(value, true);
      case PLUS, MINUS -> infix(value, value.op == Op.PLUS ? "+" : "-");
      case CALL -> call(value);
      case SIZE -> value(value.operand(0)) + "->size()";
      case SELECT ->
          value(value.operand(0))
              + loop("select", value.operand(1), () -> may(value.operand(2), true));
      case COLLECT ->
          value(value.operand(0))
              + loop("collect", value.operand(1), () -> value(value.operand(2)));
      case FLATTEN -> value(value.operand(0));
      case REORDERED -> value(value.operand(0)) + (value.data.equals("asSet") ? "->asSet()" : "");
      case LIST -> "Sequence{" + String.join(", ", Lists.map(value.operands, this::value)) + "}";
      case UNION ->
          "%s->asBag()->union(%s->asBag())"
              .formatted(value(value.operand(0)), value(value.operand(1)));
      case ELEMENT -> {
        String all = value(value.operand(0));
        String index = value.operands.size() > 1 ? value(value.operand(1)) : "";
        yield "(if %1$s->isEmpty() then null else %1$s->asSequence()->%2$s(%3$s) endif)"
            .formatted(all, value.data, index);
      }
      default -> throw new Unprintable();
    };
  }

  private String choice(Symbol choice) {
    if (choice.operand(2).op == Op.FAILURE) {
      return value(choice.operand(1));
    }
    require(choice.sort.kind() != SymbolSort.Kind.UNKNOWN);
    return "(if %s then %s else %s endif)"
        .formatted(
            may(choice.operand(0), true), value(choice.operand(1)), value(choice.operand(2)));
  }

  private String cast(Symbol object, EClass wanted) {
    boolean typed =
        object.data instanceof EReference link && wanted.isSuperTypeOf(link.getEReferenceType());
    return value(object) + (typed ? "" : ".oclAsType(" + name(wanted) + ")");
  }

  private String loop(String operation, Symbol variable, Supplier<String> body) {
    require(!variable.sort.isCollection());
    String outer = variables.get(variable);
    String name = outer == null ? "x" + variables.size() : outer + "x";
    variables.put(variable, name);
    need(variable, variable.sort.classes(), 1);
    try {
      return "->" + operation + "(" + name + " | " + body.get() + ")";
    } finally {
      variables.compute(variable, (same, own) -> outer);
    }
  }

  private String infix(Symbol call, String operator) {
    return "(" + value(call.operand(0)) + " " + operator + " " + value(call.operand(1)) + ")";
  }

  private String call(Symbol call) {
    String name = (String) call.data;
    // OCL writes and reads reals in its own way.
    require(!name.matches("toString|toReal"));
    if (!Character.isLetter(name.charAt(0))) {
      return infix(call, name);
    }
    List<String> operands = Lists.map(call.operands, this::value);
    String text =
        "%s.%s(%s)"
            .formatted(
                operands.get(0),
                name.matches("toUpper|toLower") ? name + "Case" : name,
                String.join(", ", operands.subList(1, operands.size())));
    // ATL counts these from 0, and OCL from 1.
    return name.matches("indexOf|lastIndexOf") ? "(" + text + " - 1)" : text;
  }

  private static String constant(Object value) {
    if (value instanceof String text) {
      return quoted(text);
    }
    require(!(value instanceof EnumValue));
    return value == Undefined.VALUE ? "null" : "(" + value + ")";
  }

  private void need(Object reason, Collection<EClass> classes, int count) {
    if (counted.add(reason)) {
      classes.stream()
          .limit(CLASSES_TRIED)
          .forEach(type -> objects.merge(type, count, Integer::sum));
    }
  }

  private String name(EClassifier type) {
    return Stream.of(schema.scope().metamodel().name(type).split("::"))
        .map(OclPrinter::name)
        .collect(Collectors.joining("::"));
  }

  private static String name(String name) {
    return "_" + quoted(name);
  }

  private static String quoted(String text) {
    return "'"
        + text.replaceAll("['\\\\]", "\\\\$0").replace("\n", "\\n").replace("\r", "\\r")
        + "'";
  }

  private static void require(boolean printable) {
    if (!printable) {
      throw new Unprintable();
    }
  }
}
