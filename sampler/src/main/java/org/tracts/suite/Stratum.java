package org.tracts.suite;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tracts.input.Digest;
import org.tracts.input.Limit;
import org.tracts.input.TextFile;
import org.tracts.tract.Tract;

/**
 * The models on which each term has one given value.
 *
 * @param id made from the terms' values
 * @param terms each value is a JSON Boolean, number or string
 * @param draws one path for each draw, in the order drawn, relative to the suite's folder
 * @param conflict for an empty stratum, the invariants, terms and bounds that rule it out together
 */
public record Stratum(
    String id,
    Map<String, JsonNode> terms,
    double weight,
    int planned,
    List<String> draws,
    Status status,
    List<String> conflict,
    Fairness fairness) {

  /** The one term of a negative suite's strata, whose value is an invariant's name. */
  public static final String BREAKS = "breaks";

  /** The id of the stratum of valid models in a negative suite. */
  public static final String VALID = "valid";

  private static final String BREAKING = BREAKS + ":";

  public static String breaking(String invariant) {
    return BREAKING + invariant;
  }

  /**
   * The invariant that the models of the stratum with this id break, if they are counterexamples.
   */
  public static Optional<String> broken(String id) {
    return id.startsWith(BREAKING)
        ? Optional.of(id.substring(BREAKING.length()))
        : Optional.empty();
  }

  /** The tract in which the models of the stratum with this id are valid. */
  public static Tract tractOf(String id, Tract tract) {
    return tract.source().invariants().stream()
        .filter(invariant -> breaking(invariant.name()).equals(id))
        .findFirst()
        .map(tract::breaking)
        .orElse(tract);
  }

  /** Of all that an estimate takes on trust from this stratum, whose models are in the folder. */
  public String digest(Path folder) {
    List<String> parts =
        new ArrayList<>(List.of(id, Double.toHexString(weight), status.name(), fairness.name()));
    draws.forEach(
        path -> parts.add(Digest.ofText(TextFile.bytes(folder.resolve(path), Limit.XML_BYTES))));
    return Digest.of(parts);
  }

  public Stratum drawn(List<String> paths, Fairness achieved) {
    return new Stratum(id, terms, weight, planned, List.copyOf(paths), status, conflict, achieved);
  }

  /** The same where no draw could be made. */
  public Stratum undecided() {
    return new Stratum(
        id, terms, weight, planned, List.of(), Status.UNKNOWN, List.of(), Fairness.UNCONFIRMED);
  }
}
