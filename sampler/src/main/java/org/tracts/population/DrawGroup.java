package org.tracts.population;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.eclipse.emf.ecore.EObject;
import org.tracts.model.Model;

/** Some draws of one stratum that are made together, on one thread. */
public interface DrawGroup {
  /**
   * No batch is made so large that a stratum has fewer: threads share them out, and a time budget
   * ends between two.
   */
  int LEAST_GROUPS = 10;

  /**
   * What became known while drawing.
   *
   * @param filters by name, the note on each constraint that worked as a filter
   * @param repaired how many of the wanted draws the solver changed
   */
  record Outcome(Map<String, String> filters, int repaired) {}

  /** A draw by its index, with what the judge read from its bytes, for the receiver to keep. */
  record Judged(int index, byte[] xmi, Model model) {}

  /**
   * How many models of so many objects go through each step together. The code of all the steps is
   * too large for a processor's caches, so a batch takes less time than its models would one by
   * one.
   */
  static int batchSize(int objects) {
    return Math.max(1, Math.min(32, 640 / Math.max(1, objects)));
  }

  /** Their indexes in the stratum. */
  List<Integer> draws();

  /** Passes on the wanted draws in batches. None depends on the others wanted. */
  Outcome draw(Set<Integer> wanted, Consumer<List<Judged>> sink);

  /** Passes on the roots of each draw without judging it, so that drawing alone can be timed. */
  void drawUnjudged(Consumer<List<EObject>> sink);
}
