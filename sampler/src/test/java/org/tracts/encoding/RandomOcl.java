package org.tracts.encoding;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Writes random well-typed OCL from a grammar. A rule is {@code TYPE: template}, in which {@code
 * <TYPE>} is an expression and {@code $TYPE} declares a variable, in scope after the next {@code |}
 * or {@code in}. {@code E} stands for each type of element, and {@code K}, {@code Ord} and {@code
 * Un} for each, each ordered and each unordered kind of collection.
 */
final class RandomOcl {
  private static final Pattern PART =
      Pattern.compile("<([A-Z][\\w:]*)>|\\$([\\w:]+\\b)|( \\| | in )");

  private record Name(String type, String text) {}

  private final Map<String, List<String>> constraints = new HashMap<>();
  private final SplittableRandom random;
  private int declared;

  RandomOcl(String grammar, long seed) {
    random = new SplittableRandom(seed);
    Stream<String> lines = grammar.lines().filter(line -> !line.isBlank() && !line.startsWith("#"));
    lines = expand(lines, "K", "Set", "Bag", "Sequence", "OrderedSet");
    lines = expand(expand(lines, "Ord", "Sequence", "OrderedSet"), "Un", "Set", "Bag");
    expand(lines, "E", "O", "I")
        .map(line -> line.split(": ", 2))
        .forEach(
            rule -> constraints.computeIfAbsent(rule[0], type -> new ArrayList<>()).add(rule[1]));
  }

  private static Stream<String> expand(Stream<String> lines, String symbol, String... meanings) {
    return lines.flatMap(
        line ->
            Stream.of(meanings)
                .map(meaning -> line.replaceAll("(\\b|(?<=as))" + symbol + "\\b", meaning))
                .distinct());
  }

  String next(String type, int depth) {
    return write(type, depth, List.of());
  }

  private String write(String type, int depth, List<Name> scope) {
    List<Name> variables = scope.stream().filter(name -> name.type().equals(type)).toList();
    if (!variables.isEmpty() && random.nextInt(10) < (depth > 0 ? 4 : 8)) {
      return variables.get(random.nextInt(variables.size())).text();
    }
    // A rule that starts with * reads the model; near the leaves only those and literals are used.
    List<String> all = constraints.get(type);
    List<String> reading = all.stream().filter(rule -> rule.startsWith("*")).toList();
    List<String> leaves =
        all.stream()
            .filter(rule -> !PART.matcher(rule).find() || depth > -2 && reading.contains(rule))
            .toList();
    List<String> merger =
        !reading.isEmpty() && depth > -2 && random.nextInt(3) == 0
            ? reading
            : depth > 0 ? all : leaves;
    List<Name> inner = new ArrayList<>(scope);
    List<Name> pending = new ArrayList<>();
    String template = merger.get(random.nextInt(merger.size())).replaceFirst("^\\*", "");
    String text =
        PART.matcher(template)
            .replaceAll(
                part -> {
                  if (part.group(2) != null) {
                    pending.add(new Name(part.group(2), "v" + declared++));
                    return pending.get(pending.size() - 1).text();
                  }
                  inner.addAll(part.group(3) == null ? List.of() : pending);
                  return Matcher.quoteReplacement(
                      part.group(1) == null
                          ? part.group()
                          : write(part.group(1), depth - 1, inner));
                });
    return "(" + text + ")";
  }
}
