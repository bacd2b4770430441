package org.tracts.reports;

import java.util.List;
import java.util.stream.Collectors;
import org.tracts.results.ObjectDiagram;

/** An object diagram that is laid out, in whole pixels. */
public record Diagram(int width, int height, List<Node> nodes, List<Edge> edges) {
  public static final int PADDING = 8;
  public static final int ROW = 16;

  /**
   * @param title the class, after a sign of the object's role
   * @param rows its path and its values, each cut to fit
   */
  public record Node(
      ObjectDiagram.Box box, String title, List<String> rows, int x, int y, int width, int height) {
    /** All that the box stands for, uncut. */
    public String description() {
      return (box.role() == ObjectDiagram.Role.NONE ? "" : Wording.word(box.role()) + ": ")
          + box.type()
          + " "
          + box.path()
          + box.values().stream()
              .map(value -> "; " + ControlCharacters.line(value))
              .collect(Collectors.joining());
    }
  }

  /**
   * @param points as an SVG polyline takes them
   * @param x with {@code y}, where the label starts
   */
  public record Edge(ObjectDiagram.Line line, String points, int x, int y) {}
}
