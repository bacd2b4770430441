package org.tracts.ocl;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Set;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.ocl.expressions.OperationCallExp;
import org.eclipse.ocl.utilities.PredefinedType;

/** The operations on strings that have no value for some operands, and the text of a decimal. */
final class StringCalls {
  private static final Set<Integer> CODES =
      Set.of(
          PredefinedType.AT,
          PredefinedType.SUBSTRING,
          PredefinedType.MATCHES,
          PredefinedType.REPLACE_ALL,
          PredefinedType.REPLACE_FIRST,
          PredefinedType.TO_INTEGER,
          PredefinedType.TO_REAL);

  private StringCalls() {}

  static boolean corrects(OperationCallExp<EClassifier, EOperation> call) {
    return call.getOperationCode() == PredefinedType.TO_STRING
        ? Operations.isReal(call.getSource().getType()) && Marks.isDecimal(call)
        : CODES.contains(call.getOperationCode());
  }

  static Object apply(OperationCallExp<EClassifier, EOperation> call, List<Object> values) {
    int code = call.getOperationCode();
    if (code == PredefinedType.TO_STRING) {
      return values.get(0) instanceof Number number && Numbers.isFinite(number)
          ? Numbers.bounded(number).stripTrailingZeros().toPlainString()
          : Values.show(values.get(0));
    }
    if (Corrections.anyUndefined(values)) {
      return Values.INVALID;
    }
    String text = (String) values.get(0);
    Object last = values.get(values.size() - 1);
    if (code == PredefinedType.AT || code == PredefinedType.SUBSTRING) {
      return CollectionCalls.isSpan(values.get(1), last, text.length())
          ? text.substring((Integer) values.get(1) - 1, (Integer) last)
          : Values.INVALID;
    }
    return parsing(
        code,
        text,
        values.size() > 1 ? (String) values.get(1) : "",
        (String) last,
        Marks.isDecimal(call));
  }

  private static Object parsing(
      int code, String text, String regex, String replacement, boolean decimal) {
    try {
      return switch (code) {
        case PredefinedType.MATCHES -> text.matches(regex);
        case PredefinedType.REPLACE_ALL -> text.replaceAll(regex, replacement);
        case PredefinedType.REPLACE_FIRST -> text.replaceFirst(regex, replacement);
        case PredefinedType.TO_INTEGER -> Numbers.of(new BigInteger(text));
        default ->
            decimal ? Numbers.of(new BigDecimal(text.trim())) : Numbers.of(Double.valueOf(text));
      };
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      // That is how the JDK says that a text is no number, pattern or replacement.
      return Values.INVALID;
    }
  }
}
