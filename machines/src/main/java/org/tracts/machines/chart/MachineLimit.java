package org.tracts.machines.chart;

import java.util.Locale;
import org.tracts.input.BadInputException;

/** The sizes past which a machine is refused. */
public enum MachineLimit {
  VERTICES(10_000, "states and pseudostates, with every use of a submachine counted"),
  FLAT_STATES(2_000, "flat states; test its regions or submachines one at a time"),
  FLAT_TRANSITIONS(20_000, "flat transitions; test its regions or submachines one at a time"),
  BRANCHES(100_000, "ways through its guards; let fewer regions react to one event"),
  GOALS(20_000, "goals; choose a weaker --coverage");

  private final int max;
  private final String unit;

  MachineLimit(int max, String unit) {
    this.max = max;
    this.unit = unit;
  }

  public void check(int amount, Vertex machine) {
    if (amount > max) {
      throw new BadInputException(
          machine.position(),
          String.format(Locale.ROOT, "%s is past the limit of %,d %s", machine, max, unit));
    }
  }
}
