package org.tracts.atl.mutation;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Span;
import org.tracts.atl.syntax.AtlParser;

/** Collects the mutants of one file, each once. */
final class MutantCollector {
  private record Key(int start, int end, String replacement) {}

  private final int unit;
  private final String text;
  private final Map<Key, Mutant> mutants = new LinkedHashMap<>();

  MutantCollector(int unit, String text) {
    this.unit = unit;
    this.text = text;
  }

  String text(Span span) {
    return text.substring(span.start(), span.end());
  }

  /** The expression's text, in a form that can stand wherever an operand does. */
  String operand(Expr expression) {
    boolean loose =
        expression instanceof Expr.Let
            || expression instanceof Expr.Call call
                && (call.notation() == Expr.Notation.INFIX
                    || call.notation() == Expr.Notation.PREFIX);
    return loose ? "(" + text(expression.span()) + ")" : text(expression.span());
  }

  /** A name as ATL reads it after a dot, {@code !} or {@code #}. */
  static String quoted(String name) {
    return name.matches("[A-Za-z_]\\w*") && !AtlParser.isKeyword(name)
        ? name
        : '"' + name.replaceAll("[\"\\\\]", "\\\\$0") + '"';
  }

  void replace(
      MutationOperator operator, Span span, String replacement, Predicate<Footprint> reach) {
    if (!replacement.equals(text(span))) {
      add(new Mutant(operator, unit, span, replacement, span.start(), span.end(), reach));
    }
  }

  void replace(
      MutationOperator operator, Span span, List<String> others, Predicate<Footprint> reach) {
    others.forEach(other -> replace(operator, span, other, reach));
  }

  void rename(MutationOperator operator, Name name, String other, Predicate<Footprint> reach) {
    replace(operator, name.span(), quoted(other), reach);
  }

  /** Turns a condition round. */
  void negate(MutationOperator operator, Expr condition, Predicate<Footprint> reach) {
    boolean negated =
        condition instanceof Expr.Call call
            && call.notation() == Expr.Notation.PREFIX
            && call.operation().text().equals("not");
    replace(
        operator,
        condition.span(),
        negated ? operand(condition.children().get(0)) : "not " + operand(condition),
        reach);
  }

  /** Deletes each of a list's items in turn, with a comma. */
  void deleteEach(MutationOperator operator, List<Span> items, Predicate<Footprint> reach) {
    for (int i = 0; i < items.size(); i++) {
      Span item = items.get(i);
      boolean last = i == items.size() - 1;
      int start = last && i > 0 ? items.get(i - 1).end() : item.start();
      int end = last ? item.end() : items.get(i + 1).start();
      add(new Mutant(operator, unit, item, "", start, end, reach));
    }
  }

  /**
   * Deletes from the {@code lead} that stands before a name, such as an arrow, up to {@code end}.
   */
  void deleteFrom(
      MutationOperator operator, String lead, Span name, Span end, Predicate<Footprint> reach) {
    int start = text.lastIndexOf(lead, name.start() - lead.length());
    Span span = new Span(name.file(), name.line(), name.column(), end.endLine(), start, end.end());
    add(new Mutant(operator, unit, span, "", start, end.end(), reach));
  }

  private void add(Mutant mutant) {
    mutants.putIfAbsent(new Key(mutant.start(), mutant.end(), mutant.replacement()), mutant);
  }

  List<Mutant> mutants() {
    return mutants.values().stream()
        .sorted(
            Comparator.comparingInt((Mutant mutant) -> mutant.span().line())
                .thenComparingInt(mutant -> mutant.span().column()))
        .toList();
  }
}
