package org.tracts.reports;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.pages.ControlCharacters;
import org.tracts.pages.GraphLayout;
import org.tracts.results.ObjectDiagram;

/** An object diagram that is laid out, in whole pixels. */
public record SvgDiagram(long width, long height, List<Node> nodes, List<Edge> edges) {
  public static final int ROW = 16;
  private static final int MAX_CHARACTERS = 30;

  /**
   * @param title the class, after a sign of the object's role
   * @param rows its path and its values, each cut to fit
   */
  public record Node(ObjectDiagram.Box box, String title, List<String> rows, GraphLayout.Box at) {
    /** All that the box stands for, uncut. */
    public String description() {
      String role = box.role() == ObjectDiagram.Role.NONE ? "" : Wording.word(box.role()) + ": ";
      List<String> values = Lists.map(box.values(), value -> "; " + ControlCharacters.line(value));
      return role + box.type() + " " + box.path() + String.join("", values);
    }
  }

  /** {@code points} are as an SVG polyline takes them. */
  public record Edge(ObjectDiagram.Line line, String points, GraphLayout.Box label) {}

  public static SvgDiagram of(ObjectDiagram model) {
    GraphLayout layout = GraphLayout.forObjects();
    List<ObjectDiagram.Box> boxes = model.boxes();
    List<ObjectDiagram.Line> lines = model.lines();
    for (ObjectDiagram.Box box : boxes) {
      List<String> rows = rows(box);
      double widest = rows.stream().map(SvgDiagram::width).reduce(width(title(box)), Math::max);
      layout.addNode(
          widest + 2 * GraphLayout.PADDING,
          (rows.size() + 1) * ROW + (box.values().isEmpty() ? 1 : 2) * GraphLayout.PADDING);
    }
    for (ObjectDiagram.Line line : lines) {
      layout.addEdge(line.from(), line.to(), width(line.label()), ROW, line.containment());
    }
    GraphLayout.Box extent = layout.run();
    List<Node> nodes = Lists.tabulate(boxes.size(), i -> node(boxes.get(i), layout.node(i)));
    IntFunction<Edge> edge =
        i -> new Edge(lines.get(i), layout.route(i), layout.label(i).orElseThrow());
    return new SvgDiagram(
        extent.width(), extent.height(), nodes, Lists.tabulate(lines.size(), edge));
  }

  private static Node node(ObjectDiagram.Box box, GraphLayout.Box at) {
    return new Node(box, title(box), rows(box), at);
  }

  private static String title(ObjectDiagram.Box box) {
    return switch (box.role()) {
          case VIOLATING -> "✗ ";
          case INVOLVED -> "▸ ";
          case NONE -> "";
        }
        + ControlCharacters.line(box.type());
  }

  /** A path is cut at its start, and a value at its end. */
  private static List<String> rows(ObjectDiagram.Box box) {
    String kept = "(.{" + (MAX_CHARACTERS - 1) + "})";
    String path = ControlCharacters.line(box.path()).replaceFirst("(?s)^.{2,}" + kept + "$", "…$1");
    Stream<String> values =
        box.values().stream()
            .map(ControlCharacters::line)
            .map(value -> value.replaceFirst("(?s)^" + kept + ".{2,}$", "$1…"));
    return Stream.concat(Stream.of(path), values).toList();
  }

  /** East Asian characters and emoji take two cells. */
  private static double width(String text) {
    return GraphLayout.CHARACTER_WIDTH * text.codePoints().map(c -> c < 0x2E80 ? 1 : 2).sum();
  }
}
