package org.tracts.ocl;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.ocl.expressions.OperationCallExp;

/** The operations on strings, with operands that are defined, and the text of any value. */
final class StringCalls {
  private StringCalls() {}

  static String text(OperationCallExp<EClassifier, EOperation> call, Object value) {
    if (value instanceof Number number
        && OclNumbers.isFinite(number)
        && OclTypes.isReal(call.getSource().getType())
        && NodeAnnotations.isDecimal(call)) {
      return OclNumbers.bounded(number).stripTrailingZeros().toPlainString();
    }
    return value instanceof String text ? text : OclValues.text(value);
  }

  static Object apply(OperationCallExp<EClassifier, EOperation> call, List<Object> values) {
    Operation operation = Operation.of(call);
    String text = (String) values.get(0);
    Object last = values.get(values.size() - 1);
    return switch (operation) {
      case LENGTH -> text.length();
      case CHARACTER_AT, SUBSTRING, USE_SUBSTRING -> {
        if (OclValues.isSpan(values.get(1), last, text.length())) {
          yield text.substring((Integer) values.get(1) - 1, (Integer) last);
        }
        yield operation == Operation.USE_SUBSTRING ? "" : OclValues.INVALID;
      }
      case CHARACTERS ->
          IntStream.range(0, text.length()).mapToObj(i -> text.substring(i, i + 1)).toList();
      case TO_LOWER -> text.toLowerCase(Locale.ROOT);
      case TO_UPPER -> text.toUpperCase(Locale.ROOT);
      case TRIM -> text.trim();
      case TO_BOOLEAN -> text.matches("true|false") ? text.equals("true") : null;
      case USE_TO_BOOLEAN -> Boolean.parseBoolean(text);
      case TO_INTEGER, USE_TO_INTEGER, TO_REAL -> number(call, text);
      case TOKENIZE -> Collections.list(new StringTokenizer(text));
      case TOKENIZE_AT, TOKENIZE_KEEPING ->
          Collections.list(
              new StringTokenizer(text, (String) values.get(1), Boolean.TRUE.equals(last)));
      default -> withText(operation, text, (String) values.get(1), (String) last);
    };
  }

  private static Object withText(Operation operation, String text, String other, String last) {
    return switch (operation) {
      case JOIN, CONCAT -> text + other;
      case STARTS_WITH -> text.startsWith(other);
      case ENDS_WITH -> text.endsWith(other);
      case EQUALS_IGNORE_CASE -> text.equalsIgnoreCase(other);
      case FIND -> text.indexOf(other) + 1;
      case USE_FIND -> text.isEmpty() ? 0 : text.indexOf(other) + 1;
      case FIND_LAST -> text.lastIndexOf(other) + 1;
      case SUBSTITUTE_ALL -> text.replace(other, last);
      case SUBSTITUTE_FIRST -> {
        int at = text.indexOf(other);
        yield at < 0
            ? OclValues.INVALID
            : text.substring(0, at) + last + text.substring(at + other.length());
      }
      default -> withPattern(operation, text, other, last);
    };
  }

  private static Object withPattern(
      Operation operation, String text, String regex, String replacement) {
    try {
      return switch (operation) {
        case MATCHES -> text.matches(regex);
        case REPLACE_ALL -> text.replaceAll(regex, replacement);
        case REPLACE_FIRST -> text.replaceFirst(regex, replacement);
        case SPLIT -> List.of(text.split(regex));
        default -> throw new IllegalStateException(operation + " is not on strings");
      };
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      // That is how the JDK says that a text is no pattern or replacement.
      return OclValues.INVALID;
    }
  }

  /** Null if the text is no number. */
  private static Number number(OperationCallExp<EClassifier, EOperation> call, String text) {
    Operation operation = Operation.of(call);
    try {
      if (operation != Operation.TO_REAL) {
        return OclNumbers.of(
            new BigInteger(operation == Operation.TO_INTEGER ? text.trim() : text));
      }
      BigDecimal exact = new BigDecimal(text.trim());
      return NodeAnnotations.isDecimal(call) || Double.isInfinite(exact.doubleValue())
          ? OclNumbers.of(exact)
          : OclNumbers.of(exact.doubleValue());
    } catch (NumberFormatException e) {
      return null;
    }
  }
}
