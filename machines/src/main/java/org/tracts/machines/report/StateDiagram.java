package org.tracts.machines.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.WordUtils;
import org.tracts.collect.Lists;
import org.tracts.machines.report.MachineResults.TransitionRow;
import org.tracts.pages.GraphLayout;

/**
 * The flat machine laid out. A state lists its own loops, and parallel transitions are one link.
 */
public record StateDiagram(
    GraphLayout.Box extent, List<Shape> states, List<Link> links, boolean labelled) {
  private static final int MAX_LINKS = 500;
  private static final int MAX_LABELLED_LINKS = 100;
  private static final int MAX_LINE = 26;
  private static final int MAX_LINES = 8;
  private static final int LINE = 15;
  private static final int PADDING = GraphLayout.PADDING;

  public record Line(long x, long y, String words, String style) {}

  public record Shape(GraphLayout.Box box, String tip, boolean tested, List<Line> lines) {}

  public record Link(String points, String tip, boolean tested, Optional<Shape> label) {}

  /** Empty if the machine is too large for a picture to help. */
  public static Optional<StateDiagram> of(MachineResults results) {
    Map<List<Integer>, List<TransitionRow>> bundles =
        Lists.groupBy(results.transitions(), row -> List.of(row.source(), row.target()));

    List<List<TransitionRow>> between =
        Lists.filter(bundles.values(), bundle -> bundle.get(0).source() != bundle.get(0).target());
    if (between.size() > MAX_LINKS) {
      return Optional.empty();
    }
    boolean labelled = between.size() <= MAX_LABELLED_LINKS;
    List<List<String>> texts = new ArrayList<>(List.of(List.of("●")));
    for (MachineResults.StateRow state : results.states()) {
      List<TransitionRow> loops =
          labelled ? bundles.getOrDefault(List.of(state.id(), state.id()), List.of()) : List.of();
      texts.add(
          Stream.concat(Stream.of(state.name()), labels(loops).stream().map(label -> "↻ " + label))
              .toList());
    }
    GraphLayout layout = GraphLayout.forStates(labelled);
    texts.forEach(
        text -> layout.addNode(width(text) + 2 * PADDING, shown(text).size() * LINE + 2 * PADDING));
    for (List<TransitionRow> bundle : between) {
      List<String> label = labels(bundle);
      double width = labelled ? width(label) : 0;
      layout.addEdge(
          bundle.get(0).source(), bundle.get(0).target(), width, shown(label).size() * LINE, false);
    }
    GraphLayout.Box extent = layout.run();
    Set<Integer> reached =
        results.transitions().stream()
            .filter(TransitionRow::tested)
            .map(TransitionRow::target)
            .collect(Collectors.toSet());
    List<Shape> states =
        Lists.tabulate(
            texts.size(),
            i -> shape(layout.node(i), texts.get(i), i == 0 || reached.contains(i), PADDING));
    List<Link> links = Lists.tabulate(between.size(), i -> link(layout, i, between.get(i)));
    return Optional.of(new StateDiagram(extent, states, links, labelled));
  }

  private static Link link(GraphLayout layout, int index, List<TransitionRow> bundle) {
    boolean tested = bundle.stream().anyMatch(TransitionRow::tested);
    return new Link(
        layout.route(index),
        String.join("\n", labels(bundle)),
        tested,
        layout.label(index).map(box -> shape(box, labels(bundle), tested, 0)));
  }

  private static Shape shape(GraphLayout.Box box, List<String> text, boolean tested, int padding) {
    List<Line> lines = new ArrayList<>();
    for (String words : shown(text)) {
      boolean heading =
          padding > 0
              && !words.startsWith("↻")
              && (lines.isEmpty() || lines.get(lines.size() - 1).style().equals("name"));
      long y = box.y() + padding + (lines.size() + 1L) * LINE - 4;
      lines.add(new Line(box.x() + padding, y, words, heading ? "name" : "event"));
    }
    return new Shape(box, String.join("\n", text), tested, lines);
  }

  private static List<String> labels(List<TransitionRow> rows) {
    return rows.stream().map(TransitionRow::label).distinct().toList();
  }

  /** The first entry may take two lines, and the others one. */
  private static List<String> shown(List<String> text) {
    List<String> lines =
        new ArrayList<>(List.of(WordUtils.wrap(text.get(0), MAX_LINE, "\n", true).split("\n", 2)));
    lines.addAll(text.subList(1, text.size()));
    lines.replaceAll(line -> StringUtils.abbreviate(line.replace('\n', ' '), "…", MAX_LINE));
    return lines.size() <= MAX_LINES
        ? lines
        : Stream.concat(lines.stream().limit(MAX_LINES - 1), Stream.of("…")).toList();
  }

  private static double width(List<String> text) {
    return GraphLayout.CHARACTER_WIDTH
        * shown(text).stream().mapToInt(String::length).max().orElse(0);
  }
}
