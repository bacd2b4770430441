package org.tracts.results;

import java.util.List;
import java.util.Optional;
import org.tracts.input.Digest;
import org.tracts.store.Added;

/**
 * What the search did.
 *
 * @param kept the models of its regression suite, relative to the results' folder
 * @param budget the most runs that it might have made
 * @param cutShort why it did not get to its end, if it did not
 * @param obstacles for each of its models that could not be run or judged, why
 */
public record SearchSummary(
    int runs,
    List<String> kept,
    long budget,
    Optional<Stop> cutShort,
    @Added List<String> obstacles) {
  public static final SearchSummary NONE = new SearchSummary();

  /** What a test report calls it. */
  public static final String LABEL = "search";

  /** Where the kept models are, from the results' folder. */
  public static final String FOLDER = "search/";

  /** What results without the key are read as. */
  private SearchSummary() {
    this(0, List.of(), 0, Optional.empty(), List.of());
  }

  /** What ended a search from outside, the gravest first. */
  public enum Stop {
    INTERRUPTED,
    /** The transformation could no longer be run. */
    PREVENTED,
    /** The time budget was spent before it could begin. */
    NO_TIME,
    /** It ran for as long as the time budget allows, which is what the user asked for. */
    OUT_OF_TIME
  }

  /** What the way in which it ended allows. */
  public Verdict verdict() {
    return cutShort.filter(stop -> stop != Stop.OUT_OF_TIME).isPresent()
        ? Verdict.INCONCLUSIVE
        : Verdict.PASS;
  }

  /** The path of a kept model, which its content decides, so that shards agree. */
  public static String path(byte[] model) {
    return FOLDER + Digest.of(model).substring(0, 12) + ".xmi";
  }

  /** Of the searches of all shards, with the models that are kept of theirs. */
  public static SearchSummary of(List<SearchSummary> shards, List<String> kept) {
    return new SearchSummary(
        shards.stream().mapToInt(SearchSummary::runs).sum(),
        kept,
        shards.stream().mapToLong(SearchSummary::budget).sum(),
        shards.stream().flatMap(shard -> shard.cutShort().stream()).sorted().findFirst(),
        shards.stream().flatMap(shard -> shard.obstacles().stream()).toList());
  }
}
