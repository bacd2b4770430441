package org.tracts.machines.chart;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.tracts.input.Position;

/** What is wrong with a model, or left out of it, but does not stop the work. Each is said once. */
public final class Findings {
  private final Set<String> messages = new LinkedHashSet<>();
  private final Set<String> readings = new LinkedHashSet<>();
  private final Set<String> leftOut = new LinkedHashSet<>();
  private final Set<String> caveats = new LinkedHashSet<>();

  public void add(Position position, String message) {
    messages.add(position + ": " + message);
  }

  /** Says what an element is taken to mean, where UML gives it no meaning. */
  public void read(Position position, String message) {
    add(position, message);
    readings.add(position + ": " + message);
    caveats.add(message);
  }

  /** Names an element that no test takes, or a constraint that none checks. */
  public void leaveOut(Position position, String message) {
    add(position, message);
    leftOut.add(position + ": " + message);
    caveats.add(message);
  }

  /** All of them, with the readings and what is left out. */
  public List<String> messages() {
    return List.copyOf(messages);
  }

  /** The readings and what is left out, without places, which would differ between checkouts. */
  public List<String> caveats() {
    return List.copyOf(caveats);
  }

  public List<String> readings() {
    return List.copyOf(readings);
  }

  public List<String> leftOut() {
    return List.copyOf(leftOut);
  }
}
