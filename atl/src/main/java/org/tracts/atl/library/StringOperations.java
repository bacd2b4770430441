package org.tracts.atl.library;

import static org.tracts.atl.value.AtlValues.number;
import static org.tracts.atl.value.AtlValues.string;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.tracts.atl.value.EvaluationFault;

/** The operations of strings. Only {@code substring} counts from 1. */
final class StringOperations {
  private StringOperations() {}

  static OperationTable<String> strings() {
    return new OperationTable<>(String.class::cast)
        .unary("size", String::length)
        .unary("toString", self -> self)
        .unary("toInteger", self -> Integer.valueOf(self))
        .unary("toReal", self -> Double.valueOf(self))
        .unary("toUpper", self -> self.toUpperCase(Locale.ROOT))
        .unary("toLower", self -> self.toLowerCase(Locale.ROOT))
        .unary(
            "toSequence",
            self ->
                self.chars()
                    .mapToObj(Character::toString)
                    .collect(Collectors.toCollection(ArrayList::new)))
        .binary("=", String::equals)
        .binary("<", (self, other) -> self.compareTo(string(other)) < 0)
        .binary("<=", (self, other) -> self.compareTo(string(other)) <= 0)
        .binary(">", (self, other) -> self.compareTo(string(other)) > 0)
        .binary(">=", (self, other) -> self.compareTo(string(other)) >= 0)
        .binary("startsWith", (self, other) -> self.startsWith(string(other)))
        .binary("endsWith", (self, other) -> self.endsWith(string(other)))
        .binary("indexOf", (self, other) -> self.indexOf(string(other)))
        .binary("lastIndexOf", (self, other) -> self.lastIndexOf(string(other)))
        .withContext("split", 1, StringOperations::split)
        .ternary(
            "substring",
            (self, from, to) -> self.substring(number(from).intValue() - 1, number(to).intValue()))
        .ternary(
            "replaceAll",
            (self, old, by) -> self.replace(string(old).charAt(0), string(by).charAt(0)))
        .withContext("regexReplaceAll", 2, StringOperations::regexReplaceAll)
        .withContext("+", 1, StringOperations::concat)
        .withContext("concat", 1, StringOperations::concat)
        .withContext("writeTo", 1, StringOperations::write)
        .withContext("writeToWithCharset", 2, StringOperations::write)
        .withContext(
            "println",
            0,
            (context, self, arguments) -> {
              context.log(self);
              return null;
            });
  }

  private static Object split(LibraryContext context, String self, Object[] arguments) {
    context.foresee(self, "split", arguments);
    return new ArrayList<>(List.of(self.split(string(arguments[0]))));
  }

  private static Object regexReplaceAll(LibraryContext context, String self, Object[] arguments) {
    context.foresee(self, "regexReplaceAll", arguments);
    return self.replaceAll(string(arguments[0]), string(arguments[1]));
  }

  private static Object concat(LibraryContext context, String self, Object[] arguments) {
    return self.concat(
        arguments[0] instanceof String text
            ? text
            : new Printer(context.models()).plain(arguments[0]));
  }

  private static Object write(LibraryContext context, String self, Object[] arguments) {
    if (arguments.length > 1 && !Charset.isSupported(string(arguments[1]))) {
      throw new EvaluationFault("there is no charset '" + arguments[1] + "'");
    }
    context.write(string(arguments[0]), self);
    return true;
  }
}
