package org.tracts.search;

import java.util.BitSet;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.tracts.feedback.Feedback;
import org.tracts.model.Model;

/** Runs models for a search, and says what they reached. Threads share it. */
public interface Subject {
  /** The goals that a regression suite is to cover. Points are numbered from 0. */
  BitSet coverageGoals();

  /** Whether it may be given invalid models, which saves judging those that show nothing new. */
  boolean takesInvalid();

  /** A runner for one thread, which fills this feedback. */
  Runner runner(Feedback feedback);

  /** Runs models one after the other. */
  interface Runner {
    /** Passes on the index and trial of each model, while the feedback is that of its run. */
    void run(List<Model> models, ObjIntConsumer<Trial> sink);
  }
}
