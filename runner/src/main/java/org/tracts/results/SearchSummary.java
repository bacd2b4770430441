package org.tracts.results;

import java.util.List;
import org.tracts.collect.Lists;
import org.tracts.input.Digest;

/**
 * What the search did.
 *
 * @param kept the models of its regression suite, relative to the results' folder
 */
public record SearchSummary(int runs, List<String> kept) {
  public static final SearchSummary NONE = new SearchSummary(0, List.of());

  /** What a test report calls it. */
  public static final String LABEL = "search";

  /** Where the kept models are, from the results' folder. */
  public static final String FOLDER = "search/";

  /** The path of a kept model, which its content decides, so that shards agree. */
  public static String path(byte[] model) {
    return FOLDER + Digest.of(model).substring(0, 12) + ".xmi";
  }

  public SearchSummary plus(SearchSummary other) {
    return new SearchSummary(runs + other.runs, Lists.union(kept, other.kept));
  }
}
