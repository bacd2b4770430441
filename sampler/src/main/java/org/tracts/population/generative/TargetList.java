package org.tracts.population.generative;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;

/** The targets of one link of a draft object. Removing one does not take longer in a long list. */
@SuppressWarnings("serial") // A draft is never serialized
final class TargetList extends ArrayList<DraftObject> {
  /** A list up to this length keeps its order. */
  private static final int SHORT = 1_024;

  /** Where the entries stood when last looked for, which sorting may have changed. */
  private Map<DraftObject, Integer> places;

  TargetList() {
    super(2);
  }

  void append(DraftObject target) {
    if (places != null) {
      places.put(target, size());
    }
    add(target);
  }

  /** The target must be there. In a long list, the last entry takes its place. */
  void delete(DraftObject target) {
    if (size() <= SHORT || get(size() - 1) == target) {
      // From the end, where an undone change finds its entry at once.
      remove(lastIndexOf(target));
      return;
    }
    Integer place = places == null ? null : places.get(target);
    if (place == null || place >= size() || get(place) != target) {
      places = new HashMap<>();
      for (int i = 0; i < size(); i++) {
        places.put(get(i), i);
      }
      place = places.get(target);
    }
    DraftObject last = remove(size() - 1);
    set(place, last);
    places.put(last, place);
  }
}
