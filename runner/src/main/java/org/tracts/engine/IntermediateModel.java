package org.tracts.engine;

import java.io.Serializable;
import java.util.List;

/**
 * What a step of a chain made for the next one.
 *
 * @param trace of that step, if one was asked for
 */
public record IntermediateModel(SavedTarget saved, List<TraceEntry> trace) implements Serializable {
  /** The name of the file of a step's model, beside the source. Steps count from 1. */
  public static String fileName(int step) {
    return "step-" + step + ".xmi";
  }
}
