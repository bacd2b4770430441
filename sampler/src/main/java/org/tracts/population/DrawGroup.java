package org.tracts.population;

import org.tracts.model.Model;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.eclipse.emf.ecore.EObject;

/** Some draws of one stratum that are made together, on one thread. */
public interface DrawGroup {
  /**
   * What became known while drawing.
   *
   * @param filters by name, the note on each constraint that worked as a filter
   * @param repaired how many of the wanted draws the solver changed
   */
  record Outcome(Map<String, String> filters, int repaired) {}

  /** Takes the draws, by their indexes. */
  interface Receiver {
    /** {@code judged} is what the judge read from the bytes, and is the receiver's to keep. */
    void accept(int draw, byte[] xmi, Model judged);
  }

  /** Their indexes in the stratum. */
  List<Integer> draws();

  /** Passes on each wanted draw, which does not depend on the others wanted. */
  Outcome draw(Set<Integer> wanted, Receiver sink);

  /** Passes on the roots of each draw without judging it, so that drawing alone can be timed. */
  void drawUnjudged(Consumer<List<EObject>> sink);
}
