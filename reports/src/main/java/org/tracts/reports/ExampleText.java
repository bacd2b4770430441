package org.tracts.reports;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.tracts.collect.Lists;
import org.tracts.pages.ControlCharacters;
import org.tracts.results.ExampleResult;
import org.tracts.results.Results;
import org.tracts.results.Verdict;

/** The sentences on the user's example models. */
public final class ExampleText {
  private static final int MAX_NAMED = 10;

  private ExampleText() {}

  /** How they fared, and which were not run. */
  static List<String> remarks(List<ExampleResult> examples) {
    if (examples.isEmpty()) {
      return List.of();
    }
    List<ExampleResult> open = Lists.filter(examples, one -> whyNotRun(one).isPresent());
    List<String> lines = new ArrayList<>();
    lines.add(
        String.format(
            "Examples: %s of %s failed%s. They are no part of any estimate.",
            NumberFormats.count(
                examples.stream().filter(one -> one.verdict() == Verdict.FAIL).count()),
            NumberFormats.count(examples.size() - open.size(), "model"),
            open.isEmpty()
                ? ""
                : ", and " + NumberFormats.count(open.size()) + " more could not be run"));
    open.stream().limit(MAX_NAMED).forEach(one -> lines.add("  " + whyNotRun(one).orElseThrow()));
    if (open.size() > MAX_NAMED) {
      lines.add(
          "  ... and " + NumberFormats.count(open.size() - MAX_NAMED) + " more in " + Results.FILE);
    }
    return lines;
  }

  static Optional<String> whyNotRun(ExampleResult example) {
    return example.hasValidSource()
        ? Optional.of(example.name() + " was not run: " + example.obstacle())
            .filter(text -> example.verdict() == Verdict.INCONCLUSIVE)
        : Optional.of(
            example.name()
                + " is no valid source"
                + (example.obstacle().isEmpty() ? "" : ", so " + example.obstacle())
                + ": "
                + example.invalid());
  }

  /** One line for each that is no valid source. */
  public static List<String> invalid(List<ExampleResult> examples) {
    return examples.stream()
        .filter(example -> !example.hasValidSource())
        .map(example -> ControlCharacters.line("Example " + whyNotRun(example).orElseThrow()))
        .toList();
  }
}
