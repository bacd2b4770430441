package org.tracts.machines.search;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tracts.input.BadInputException;
import org.tracts.input.Spelling;
import org.tracts.input.Words;
import org.tracts.machines.chart.MachineLimit;
import org.tracts.machines.flat.Edge;
import org.tracts.machines.flat.FlatMachine;

/** A coverage criterion over the flat machine. */
public enum Criterion {
  STATES,
  TRANSITIONS,
  PAIRS,
  ROUND_TRIPS;

  public String word() {
    return Words.of(this);
  }

  public static Criterion of(String word) {
    List<String> words = Stream.of(values()).map(Criterion::word).toList();
    if (!words.contains(word)) {
      throw new BadInputException(
          "--coverage has no criterion '" + word + "'" + Spelling.hint(word, words));
    }
    return values()[words.indexOf(word)];
  }

  List<Goal> goals(FlatMachine machine) {
    List<Goal> goals = new ArrayList<>();
    Consumer<List<Edge>> add =
        edges -> {
          goals.add(new Goal(this, edges.get(0).source(), List.copyOf(edges)));
          MachineLimit.GOALS.check(goals.size(), machine.chart().root());
        };
    switch (this) {
      case STATES ->
          IntStream.range(1, machine.states().size())
              .forEach(state -> goals.add(new Goal(this, state, List.of())));
      case TRANSITIONS -> machine.edges().forEach(edge -> add.accept(List.of(edge)));
      case PAIRS -> {
        for (Edge first : machine.edges()) {
          machine.from(first.target()).forEach(second -> add.accept(List.of(first, second)));
        }
      }
      case ROUND_TRIPS -> branch(machine, FlatMachine.UNSTARTED, new ArrayList<>(), add);
    }
    return goals;
  }

  /** The transition tree, whose paths end at a state that they have passed, or that has no exit. */
  private static void branch(
      FlatMachine machine, int state, List<Edge> path, Consumer<List<Edge>> leaves) {
    if (machine.from(state).isEmpty() || path.stream().anyMatch(edge -> edge.source() == state)) {
      leaves.accept(path);
      return;
    }
    for (Edge edge : machine.from(state)) {
      path.add(edge);
      branch(machine, edge.target(), path, leaves);
      path.remove(path.size() - 1);
    }
  }
}
