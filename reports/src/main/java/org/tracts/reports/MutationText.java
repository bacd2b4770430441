package org.tracts.reports;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.tracts.collect.Lists;
import org.tracts.input.Position;
import org.tracts.input.Words;
import org.tracts.pages.ControlCharacters;
import org.tracts.results.Mutation;
import org.tracts.results.Run;
import org.tracts.results.Verdict;

/** The words for a mutation analysis. */
public final class MutationText {
  private static final int MAX_LISTED = 10;
  private static final int MAX_CODE = 60;
  private static final int MAX_CARD_CODE = 400;

  private MutationText() {}

  public static String label(Mutation.Fate fate) {
    return switch (fate) {
      case KILLED -> "killed";
      case UNNOTICED -> "changed the output, and the contract did not notice";
      case UNCHANGED -> "changed no output of these models";
      case UNREACHED -> "never reached";
    };
  }

  public static String headline(Mutation mutation) {
    return mutation.verdict() == Verdict.INCONCLUSIVE
        ? "No mutation score"
        : "Mutation score: " + NumberFormats.percent(mutation.score());
  }

  /** A mutant's text, as a card shows it. */
  public static String code(String text) {
    return Words.cut(text.replaceAll("\\s+", " "), MAX_CARD_CODE);
  }

  public static String change(Mutation.Mutant mutant) {
    return mutant.operator()
        + ": "
        + cut(mutant.original())
        + (mutant.replacement().isEmpty() ? "" : " → " + cut(mutant.replacement()));
  }

  private static String cut(String code) {
    return ControlCharacters.line(
        code.replaceAll("\\s+", " ").replaceFirst("^(.{" + MAX_CODE + "}).+", "$1..."));
  }

  public static String place(Mutation.Mutant mutant) {
    return mutant.file() + ":" + mutant.line();
  }

  public static String conclusion(Mutation mutation) {
    return (mutation.verdict() == Verdict.INCONCLUSIVE ? "" : headline(mutation) + ", with ")
        + lead(mutation);
  }

  /** The same without the headline. */
  public static String lead(Mutation mutation) {
    if (mutation.verdict() == Verdict.INCONCLUSIVE) {
      return mutation.mutants().isEmpty()
          ? "The module has no mutant, so there is no score."
          : "The original passes on no model, so there is no score.";
    }
    return String.format(
        "%s of %s killed on %s.%s",
        NumberFormats.count(mutation.with(Mutation.Fate.KILLED).size()),
        NumberFormats.count(mutation.mutants().size(), "mutant"),
        NumberFormats.count(mutation.models(), "passing model"),
        mutation.minScore() == null
            ? ""
            : (mutation.verdict() == Verdict.PASS ? " That meets" : " That is below")
                + " the minimum of "
                + NumberFormats.confidence(mutation.minScore())
                + ".");
  }

  /** The verdict as a sentence, which says so if the score is not what decided it. */
  public static String verdict(Run run, Mutation mutation) {
    Verdict overall = Wording.overall(run, Optional.of(mutation));
    return Wording.verdict(overall)
        + (overall == mutation.verdict() ? "." : ", because of the original.");
  }

  /** How the module itself fared. */
  public static String original(Run run) {
    return "The original: " + Wording.conclusion(run);
  }

  /** What stands above the mutants that only the search exposed. */
  public static String searchHeading(Mutation mutation) {
    return "Only the search exposed "
        + NumberFormats.count(mutation.bySearch().size(), "mutant")
        + ":";
  }

  public static List<Mutation.Mutant> onLine(List<Mutation.Mutant> mutants, String file, int line) {
    return Lists.filter(mutants, mutant -> mutant.line() == line && mutant.file().equals(file));
  }

  /** For a terminal. {@code folder} holds the results. */
  public static List<String> of(Mutation mutation, Path folder) {
    List<String> lines = new ArrayList<>();
    List<Mutation.Mutant> survivors = mutation.survivors();
    for (Mutation.Mutant mutant : survivors.subList(0, Math.min(MAX_LISTED, survivors.size()))) {
      lines.add(place(mutant) + " " + change(mutant));
      lines.add("  " + label(mutant.fate()));
      if (mutant.witness() != null) {
        mutant.witness().differences().stream().limit(1).forEach(text -> lines.add("  " + text));
        String size = NumberFormats.count(mutant.witness().objects(), "object");
        lines.add("  on " + size + ": " + Position.shown(folder.resolve(mutant.witness().model())));
      }
    }
    if (survivors.size() > MAX_LISTED) {
      String rest = NumberFormats.count(survivors.size() - MAX_LISTED, "survivor");
      lines.add("... and " + rest + " more in the report");
    }
    if (!survivors.isEmpty()) {
      lines.add("");
    }
    TextTable table = new TextTable(List.of("mutants", ""), Set.of(1));
    for (Mutation.Fate fate : Mutation.Fate.values()) {
      table.add(List.of(NumberFormats.count(mutation.with(fate).size()), label(fate)), "");
    }
    lines.addAll(table.lines());
    lines.add("");
    List<Mutation.Mutant> searched = mutation.bySearch();
    if (!searched.isEmpty()) {
      lines.add(searchHeading(mutation));
      searched.stream()
          .limit(MAX_LISTED)
          .forEach(
              mutant ->
                  lines.add(
                      "  "
                          + place(mutant)
                          + " "
                          + change(mutant)
                          + " ("
                          + Wording.word(mutant.fate())
                          + ")"));
      if (searched.size() > MAX_LISTED) {
        lines.add(
            "  ... and "
                + NumberFormats.count(searched.size() - MAX_LISTED)
                + " more in the report");
      }
      lines.add("");
    }

    return lines.stream().map(ControlCharacters::line).toList();
  }
}
