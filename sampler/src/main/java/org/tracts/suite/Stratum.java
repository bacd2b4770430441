package org.tracts.suite;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.tracts.collect.Lists;
import org.tracts.input.Digest;
import org.tracts.input.Limit;
import org.tracts.input.TextFile;
import org.tracts.store.Added;

/**
 * The models on which each term has one given value.
 *
 * @param id made from the terms' values
 * @param terms each value is a JSON Boolean, number or string
 * @param draws one path for each draw, in the order drawn, relative to the suite's folder
 * @param conflict for an empty stratum, the invariants, terms and bounds that rule it out together
 * @param repaired how many of the draws the solver changed
 * @param undrawn how many more were due when a time budget ended the drawing
 */
public record Stratum(
    String id,
    Map<String, JsonNode> terms,
    double weight,
    int planned,
    List<String> draws,
    Status status,
    List<String> conflict,
    Fairness fairness,
    @Added int repaired,
    @Added @JsonInclude(JsonInclude.Include.NON_DEFAULT) int undrawn) {

  /** One whose drawing came to its end. */
  public Stratum(
      String id,
      Map<String, JsonNode> terms,
      double weight,
      int planned,
      List<String> draws,
      Status status,
      List<String> conflict,
      Fairness fairness,
      int repaired) {
    this(id, terms, weight, planned, draws, status, conflict, fairness, repaired, 0);
  }

  /** A stratum with no draws yet. */
  public static Stratum planned(
      String id,
      Map<String, JsonNode> terms,
      double weight,
      int planned,
      Status status,
      List<String> conflict) {
    return new Stratum(
        id, terms, weight, planned, List.of(), status, conflict, Fairness.UNCONFIRMED, 0);
  }

  /** The size of its sample, of which the undrawn are an unknown part. */
  public int trials() {
    return draws.size() + undrawn;
  }

  public Validity validity() {
    return Validity.ofId(id);
  }

  /** Of all that an estimate takes on trust from this stratum, whose models are in the folder. */
  public String digest(Path folder) {
    return digest(
        Lists.map(
            draws, path -> Digest.ofText(TextFile.bytes(folder.resolve(path), Limit.XML_BYTES))));
  }

  /** The same from the digests of its draws. */
  String digest(List<String> files) {
    List<String> parts =
        new ArrayList<>(List.of(id, Double.toHexString(weight), status.name(), fairness.name()));
    parts.addAll(files);
    if (undrawn > 0) {
      parts.add("undrawn " + undrawn);
    }
    return Digest.of(parts);
  }

  public Stratum drawn(List<String> paths, Fairness achieved) {
    return new Stratum(
        id,
        terms,
        weight,
        planned,
        List.copyOf(paths),
        status,
        conflict,
        achieved,
        repaired,
        undrawn);
  }

  public Stratum plus(int moreRepaired, int moreUndrawn) {
    return new Stratum(
        id,
        terms,
        weight,
        planned,
        draws,
        status,
        conflict,
        fairness,
        repaired + moreRepaired,
        undrawn + moreUndrawn);
  }

  /** The same where no draw could be made. */
  public Stratum undecided() {
    return new Stratum(
        id, terms, weight, planned, List.of(), Status.UNKNOWN, List.of(), Fairness.UNCONFIRMED, 0);
  }
}
