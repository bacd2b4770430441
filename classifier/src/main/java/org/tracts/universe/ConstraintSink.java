package org.tracts.universe;

import kodkod.engine.bool.BooleanValue;
import org.tracts.circuit.AcyclicityConstraint;

/** Takes the constraints of a problem as they are encoded. */
public interface ConstraintSink {
  /** The name of a rule that no user can lift. */
  String ALWAYS = "";

  /** For when only the encoding's doubts are of interest. */
  ConstraintSink IGNORED =
      new ConstraintSink() {
        @Override
        public void require(String name, BooleanValue holds) {}

        @Override
        public void require(AcyclicityConstraint graph) {}
      };

  /** {@code name} is the invariant, bound or multiplicity that asks for it. */
  void require(String name, BooleanValue holds);

  void require(AcyclicityConstraint graph);
}
