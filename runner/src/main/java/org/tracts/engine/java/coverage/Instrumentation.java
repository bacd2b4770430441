package org.tracts.engine.java.coverage;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.tracts.engine.ProjectAgent;

/** The instrumented classes of a transformation, and what their probes and sites stand for. */
public final class Instrumentation implements Serializable {
  private static final long serialVersionUID = 1;

  /**
   * @param points by probe, the points that were reached if it was hit
   */
  record Measured(ProbedClass probed, int[][] points) implements Serializable {}

  /** By their numbers. */
  final Measured[] classes;

  final WatchedSite[] sites;

  /** By class, method and line, the points that were reached if an exception passed there. */
  final HashMap<String, int[]> thrown;

  /** The classes that the JaCoCo agent of the controller is to learn of. */
  final ProjectAgent.Filter agent;

  private final boolean complete;

  Instrumentation(
      List<Measured> classes,
      List<WatchedSite> sites,
      Map<String, int[]> thrown,
      boolean complete,
      ProjectAgent.Filter agent) {
    this.classes = classes.toArray(Measured[]::new);
    this.sites = sites.toArray(WatchedSite[]::new);
    this.thrown = new HashMap<>(thrown);
    this.complete = complete;
    this.agent = agent;
  }

  static String place(String method, int line) {
    return method + ":" + line;
  }

  /** Whether its points cover all the code that works on the models. */
  public boolean isComplete() {
    return complete;
  }
}
