package org.tracts.results;

import java.util.HexFormat;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.Finding;
import org.tracts.input.Digest;
import org.tracts.store.Added;

/**
 * The findings of one kind at one place.
 *
 * @param id made from the kind and the place, but not from a line number, and usable as a file name
 * @param constraint the constraint or, for conformance, the feature; null for other kinds
 * @param count the draws that showed it
 * @param strata the ids of those in which it was seen
 * @param estimate null under {@code --fail-fast}
 * @param minimal the smallest failing source that was found, relative to the results' folder
 * @param message what went wrong on that source
 * @param suspects the lines of the transformation to look at, the likeliest first
 */
public record Failure(
    String id,
    Finding.Kind kind,
    String constraint,
    String place,
    int count,
    List<String> strata,
    Estimate estimate,
    String minimal,
    Shrinking shrinking,
    String message,
    List<CodeLocation> suspects,
    @Added List<ModelOrigin> foundBy) {
  /** The name of the source model in its folder. */
  public static final String SOURCE = "source.xmi";

  /** Where the failures' folders are, from the results' folder. */
  public static final String FOLDER = "failures/";

  private static final int MAX_ID = 80;
  private static final int DIGITS = 8;

  /** Results that do not say what found a failure list only those of the sample. */
  public Failure {
    foundBy = foundBy.isEmpty() ? List.of(ModelOrigin.SAMPLE) : foundBy;
  }

  /** The same counts, with what shrinking and explaining have found. */
  public Failure diagnosed(Shrinking shrunk, String said, List<CodeLocation> blamed) {
    return with(estimate, shrunk, said, blamed);
  }

  public boolean onlySearchFound() {
    return foundBy.contains(ModelOrigin.SEARCH);
  }

  Failure unguaranteed() {
    return with(estimate.unguaranteed(), shrinking, message, suspects);
  }

  private Failure with(Estimate rate, Shrinking shrunk, String said, List<CodeLocation> blamed) {
    return new Failure(
        id, kind, constraint, place, count, strata, rate, minimal, shrunk, said, blamed, foundBy);
  }

  /** Where a failure's models are, from the results' folder, with a slash at the end. */
  public static String folder(String id) {
    return FOLDER + id + "/";
  }

  /** The place of a crash, less its line number. */
  public static String withoutLine(String place) {
    return place.replaceFirst(":\\d+$", "");
  }

  public static String idOf(Finding finding) {
    boolean positional = !finding.identity().isEmpty();
    String place = positional ? stem(finding) : finding.place();
    String name = place.replaceAll("[^A-Za-z0-9_.]+", "-");
    if (positional || !place.matches("(\\w[\\w.]{0," + MAX_ID + "})?")) {
      String hash =
          positional
              ? Digest.of(List.of(finding.identity())).substring(0, DIGITS)
              : HexFormat.of().toHexDigits(place.hashCode());
      name = StringUtils.left(name, MAX_ID) + "-" + hash;
    }
    return finding.kind().word() + (name.isEmpty() ? "" : "-" + name);
  }

  /** The part of a place that does not depend on its position. */
  private static String stem(Finding finding) {
    return finding.kind() == Finding.Kind.CRASH || !finding.stack().isEmpty()
        ? withoutLine(finding.place()) + " " + StringUtils.substringBefore(finding.identity(), '\n')
        : ConstraintIds.stem(finding.place());
  }
}
