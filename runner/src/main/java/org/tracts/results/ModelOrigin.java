package org.tracts.results;

/** Where a model that was run came from. Only the sample enters a count or an estimate. */
public enum ModelOrigin {
  EXAMPLE,
  PINNED,
  SAMPLE,

  /** Named only for a failure that no other model showed. */
  SEARCH
}
