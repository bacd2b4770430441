package org.tracts.ocl.print;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.common.util.Enumerator;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EEnum;
import org.tracts.collect.Lists;
import org.tracts.model.Metamodel;

/**
 * The text of an OCL expression, with no more parentheses than it needs. Names and strings are
 * quoted, so users' text stays text. Two are equal if their texts are.
 */
public final class Formula {
  public static final Formula SELF = variable("self");
  public static final Formula NULL = variable("null");
  public static final Formula TRUE = new Formula("true", Level.PRIMARY, 1, () -> Formula.FALSE);
  public static final Formula FALSE = new Formula("false", Level.PRIMARY, 1, () -> TRUE);

  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z]\\w*");
  private static final Pattern KEYWORD =
      Pattern.compile(
          "and|or|xor|not|implies|if|then|else|elseif|endif|let|in|self|true|false|null|invalid"
              + "|div|mod|context|def|inv|package|endpackage|pre|post|body|init|derive|static"
              + "|Set|Bag|Sequence|OrderedSet|Collection|Tuple|String|Integer|Real|Boolean");
  private static final Map<String, String> OPPOSITES =
      Map.of(
          "=", "<>",
          "<>", "=",
          "<", ">=",
          ">=", "<",
          ">", "<=",
          "<=", ">",
          "isEmpty", "notEmpty",
          "notEmpty", "isEmpty",
          "includes", "excludes",
          "excludes", "includes");

  /** From the loosest binding to the tightest. */
  private enum Level {
    IMPLIES,
    OR,
    AND,
    COMPARISON,
    SUM,
    PRODUCT,
    PREFIX,
    PRIMARY
  }

  private final String text;
  private final Level level;
  private final int size;

  /** Null where only {@code not} negates it. */
  private final Supplier<Formula> negation;

  private Formula(String text, Level level, int size, Supplier<Formula> negation) {
    this.text = text;
    this.level = level;
    this.size = size;
    this.negation = negation;
  }

  public static Formula variable(String name) {
    return new Formula(name, Level.PRIMARY, 0, null);
  }

  /** A name for an iterator over this type, which is none of those taken. */
  public static Formula iterator(String type, List<Formula> taken) {
    String letter = type.matches("(?s)[A-Za-z].*") ? type.substring(0, 1) : "x";
    return Stream.iterate(1, n -> n + 1)
        .map(n -> variable(letter.toLowerCase(Locale.ROOT) + (n == 1 ? "" : n)))
        .filter(name -> !taken.contains(name))
        .findFirst()
        .orElseThrow();
  }

  public static Formula type(EClassifier type, Metamodel metamodel) {
    return variable(
        Stream.of(metamodel.name(type).split("::"))
            .map(Formula::name)
            .collect(Collectors.joining("::")));
  }

  public static Formula string(String value) {
    return new Formula(quoted(value), Level.PRIMARY, 1, null);
  }

  public static Formula integer(long value) {
    return new Formula(String.valueOf(value), value < 0 ? Level.PREFIX : Level.PRIMARY, 1, null);
  }

  /** A value of this type as EMF holds it; empty if OCL has no literal for it. */
  public static Optional<Formula> literal(Object value, EClassifier type, Metamodel metamodel) {
    if (value instanceof Enumerator literal && type instanceof EEnum) {
      String name = type(type, metamodel) + "::" + name(literal.getName());
      return Optional.of(new Formula(name, Level.PRIMARY, 1, null));
    }
    return literal(value);
  }

  /** A string, a finite number or a Boolean; empty for anything else. */
  public static Optional<Formula> literal(Object value) {
    if (value instanceof String text) {
      return Optional.of(string(text));
    } else if (value instanceof Boolean truth) {
      return Optional.of(truth ? TRUE : FALSE);
    } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      String digits = new BigDecimal(number.toString()).toPlainString();
      Level level = digits.startsWith("-") ? Level.PREFIX : Level.PRIMARY;
      return Optional.of(new Formula(digits, level, 1, null));
    }
    return Optional.empty();
  }

  /** That the value is one of these, of which there is at least one. */
  public Formula among(List<Formula> values) {
    // A list of values is little harder to read for being long.
    Formula set = new Formula("Set{" + list(values) + "}", Level.PRIMARY, values.size() / 4, null);
    return values.size() == 1 ? infix("=", values.get(0)) : set.arrow("includes", this);
  }

  public static Formula sequence(List<Formula> values) {
    return new Formula("Sequence{" + list(values) + "}", Level.PRIMARY, size(values), null);
  }

  public static Formula choice(Formula condition, Formula then, Formula otherwise) {
    return new Formula(
        "if %s then %s else %s endif".formatted(condition, then, otherwise),
        Level.PREFIX,
        2 + size(List.of(condition, then, otherwise)),
        null);
  }

  public static Formula all(List<Formula> given) {
    List<Formula> parts = given.stream().filter(part -> !part.equals(TRUE)).distinct().toList();
    if (parts.size() < 2 || parts.contains(FALSE)) {
      return parts.isEmpty() ? TRUE : parts.contains(FALSE) ? FALSE : parts.get(0);
    }
    int last = parts.size() - 1;
    return connect(
        "and", Level.AND, parts, () -> all(parts.subList(0, last)).implies(parts.get(last).not()));
  }

  public static Formula any(List<Formula> given) {
    List<Formula> parts = given.stream().filter(part -> !part.equals(FALSE)).distinct().toList();
    if (parts.size() < 2 || parts.contains(TRUE)) {
      return parts.isEmpty() ? FALSE : parts.contains(TRUE) ? TRUE : parts.get(0);
    }
    return connect("or", Level.OR, parts, () -> all(Lists.map(parts, Formula::not)));
  }

  private static Formula connect(
      String word, Level level, List<Formula> parts, Supplier<Formula> negation) {
    // Few readers know that 'and' binds more tightly than 'or'.
    String text =
        parts.stream()
            .map(part -> part.level == level ? part.text : part.within(Level.COMPARISON))
            .collect(Collectors.joining(" " + word + " "));
    return new Formula(text, level, size(parts) + parts.size() - 1, negation);
  }

  public Formula implies(Formula conclusion) {
    if (equals(TRUE) || equals(FALSE) || conclusion.equals(TRUE) || conclusion.equals(FALSE)) {
      return any(List.of(not(), conclusion));
    }
    return new Formula(
        within(Level.OR) + " implies " + conclusion.within(Level.OR),
        Level.IMPLIES,
        size + 1 + conclusion.size,
        () -> all(List.of(this, conclusion.not())));
  }

  public Formula not() {
    return negation != null
        ? negation.get()
        : new Formula("not " + within(Level.PRIMARY), Level.PREFIX, size + 1, () -> this);
  }

  /** A comparison or arithmetic. */
  public Formula infix(String operator, Formula other) {
    Level own =
        OPPOSITES.containsKey(operator)
            ? Level.COMPARISON
            : operator.matches("[-+]") ? Level.SUM : Level.PRODUCT;
    Level tighter = Level.values()[own.ordinal() + 1];
    return new Formula(
        within(own == Level.COMPARISON ? tighter : own)
            + " "
            + operator
            + " "
            + other.within(tighter),
        own,
        size + 1 + other.size,
        own == Level.COMPARISON ? () -> infix(OPPOSITES.get(operator), other) : null);
  }

  public Formula get(String feature) {
    return new Formula(within(Level.PRIMARY) + "." + name(feature), Level.PRIMARY, size + 1, null);
  }

  public Formula call(String operation, Formula... arguments) {
    return apply("." + operation, list(List.of(arguments)), size(List.of(arguments)), null);
  }

  public Formula arrow(String operation, Formula... arguments) {
    return apply(
        "->" + operation,
        list(List.of(arguments)),
        size(List.of(arguments)),
        OPPOSITES.containsKey(operation) ? () -> arrow(OPPOSITES.get(operation), arguments) : null);
  }

  public Formula loop(String operation, Formula iterators, Formula body) {
    boolean universal = operation.equals("forAll");
    boolean quantifies = universal || operation.equals("exists");
    if (quantifies && body.equals(universal ? FALSE : TRUE)) {
      return arrow(universal ? "isEmpty" : "notEmpty");
    }
    return apply(
        "->" + operation,
        iterators + " | " + body,
        1 + body.size,
        quantifies ? () -> loop(universal ? "exists" : "forAll", iterators, body.not()) : null);
  }

  private Formula apply(String operation, String arguments, int more, Supplier<Formula> opposite) {
    return new Formula(
        within(Level.PRIMARY) + operation + "(" + arguments + ")",
        Level.PRIMARY,
        size + 1 + more,
        opposite);
  }

  /** About how many features, operations and values a reader has to take in. */
  public int size() {
    return size;
  }

  private static int size(List<Formula> parts) {
    return parts.stream().mapToInt(Formula::size).sum();
  }

  private static String list(List<Formula> parts) {
    return String.join(", ", Lists.map(parts, Formula::toString));
  }

  private String within(Level least) {
    return level.compareTo(least) < 0 ? "(" + text + ")" : text;
  }

  /** A name of the metamodel, quoted if OCL would take it for something else. */
  public static String name(String name) {
    return PLAIN_NAME.matcher(name).matches() && !KEYWORD.matcher(name).matches()
        ? name
        : "_" + quoted(name);
  }

  /** In ASCII and on one line, so that it reads the same from a file of any encoding. */
  private static String quoted(String text) {
    StringBuilder quoted = new StringBuilder("'");
    for (char next : text.toCharArray()) {
      if (next < ' ' || next > '~') {
        quoted.append("\\u%04x".formatted((int) next));
      } else {
        quoted.append(next == '\'' || next == '\\' ? "\\" : "").append(next);
      }
    }
    return quoted.append('\'').toString();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Formula that && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return text;
  }
}
