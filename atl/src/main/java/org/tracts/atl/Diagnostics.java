package org.tracts.atl;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Span;
import org.tracts.atl.diagnostic.Diagnostic;
import org.tracts.atl.diagnostic.InvalidAtlException;
import org.tracts.atl.syntax.AtlParser;
import org.tracts.input.Spelling;

/** Collects what the compiler finds. Inherited text is compiled twice but reported once. */
final class Diagnostics {
  private static final int LONGEST_NAME = 80;
  private static final int MOST_OF_A_SEVERITY = 200;
  private static final Comparator<Diagnostic> SOURCE_ORDER =
      Comparator.comparing(
          Diagnostic::span, Comparator.comparing(Span::file).thenComparingInt(Span::start));

  private final Set<Diagnostic> errors = new LinkedHashSet<>();
  private final Set<Diagnostic> warnings = new LinkedHashSet<>();

  void error(Span span, String message) {
    add(Diagnostic.Severity.ERROR, span, () -> message);
  }

  /** An error about a name, with the nearest of the known ones as a hint. */
  void error(Name name, String message, Stream<String> known) {
    unknown(Diagnostic.Severity.ERROR, name, message, known);
  }

  void warning(Span span, String message) {
    add(Diagnostic.Severity.WARNING, span, () -> message);
  }

  /** Reports a name that is not among the known ones, and suggests the nearest of those. */
  void unknown(Diagnostic.Severity severity, Name name, String message, Stream<String> known) {
    String typed = name.text();
    Stream<String> others = known.filter(other -> !other.equals(typed)).sorted();
    int maxEdits = Math.min(3, (typed.length() + 1) / 3);
    Supplier<String> hint = () -> Spelling.nearest(typed, others.toList(), maxEdits);
    add(
        severity,
        name.span(),
        () -> typed.length() > LONGEST_NAME ? message : message + hint.get());
  }

  /** Warns of a name that only old releases of Eclipse ATL take without quotes. */
  void checkSpelling(Name name) {
    boolean isQuoted = name.span().end() - name.span().start() > name.text().length();
    if (!isQuoted && (name.text().contains("::") || AtlParser.isKeyword(name.text()))) {
      warning(
          name.span(),
          "Eclipse ATL now compiles this name only in quotes, as \"" + name.text() + "\"");
    }
  }

  /** Reports each name that repeats an earlier one. */
  void requireDistinct(String what, Stream<Name> names) {
    Set<String> seen = new HashSet<>();
    names
        .filter(name -> !seen.add(name.text()))
        .forEach(name -> error(name.span(), what + " '" + name.text() + "' is declared twice"));
  }

  private void add(Diagnostic.Severity severity, Span span, Supplier<String> message) {
    Set<Diagnostic> found = severity == Diagnostic.Severity.ERROR ? errors : warnings;
    if (found.size() < MOST_OF_A_SEVERITY) {
      found.add(new Diagnostic(severity, span, message.get()));
    }
  }

  List<Diagnostic> warningsOrThrow() {
    Set<Span> faulty = errors.stream().map(Diagnostic::span).collect(Collectors.toSet());
    List<Diagnostic> all =
        Stream.concat(
                errors.stream(),
                warnings.stream().filter(warning -> !faulty.contains(warning.span())))
            .sorted(SOURCE_ORDER)
            .toList();
    if (!errors.isEmpty()) {
      throw new InvalidAtlException(all);
    }
    return all;
  }
}
