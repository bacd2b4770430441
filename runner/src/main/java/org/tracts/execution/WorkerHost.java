package org.tracts.execution;

/** Where a transformation runs, if its engine leaves a choice. */
public enum WorkerHost {
  /** A JVM of its own, which survives whatever the transformation does. */
  JVM,
  /** A thread of this JVM. It starts at once, but does not guard against an exit or a full heap. */
  THREAD
}
