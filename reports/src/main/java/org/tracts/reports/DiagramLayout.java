package org.tracts.reports;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.LayeredMetaDataProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.math.ElkPadding;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkLabel;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;
import org.tracts.results.ObjectDiagram;

/** Lays out a picture with ELK, which no other class names, so that only a failure loads it. */
public final class DiagramLayout {
  /** Of the 12-pixel monospace font of the style sheet. */
  private static final double CHARACTER = 7.3;

  private static final int MAX_CHARACTERS = 30;

  static {
    LayoutMetaDataService.getInstance()
        .registerLayoutMetaDataProviders(new LayeredMetaDataProvider());
  }

  private DiagramLayout() {}

  public static Diagram of(ObjectDiagram picture) {
    ElkNode graph = ElkGraphUtil.createGraph();
    graph.setProperty(LayeredOptions.DIRECTION, Direction.DOWN);
    graph.setProperty(LayeredOptions.PADDING, new ElkPadding(Diagram.PADDING));
    graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 14.0);
    graph.setProperty(LayeredOptions.SPACING_EDGE_LABEL, 4.0);
    for (ObjectDiagram.Box box : picture.boxes()) {
      List<String> rows = rows(box);
      double widest =
          Stream.concat(Stream.of(title(box)), rows.stream())
              .mapToDouble(DiagramLayout::width)
              .max()
              .orElseThrow();
      ElkGraphUtil.createNode(graph)
          .setDimensions(
              widest + 2 * Diagram.PADDING,
              (rows.size() + 1) * Diagram.ROW + (box.values().isEmpty() ? 1 : 2) * Diagram.PADDING);
    }
    List<ElkEdge> edges = new ArrayList<>();
    for (ObjectDiagram.Line line : picture.lines()) {
      ElkEdge edge =
          ElkGraphUtil.createSimpleEdge(
              graph.getChildren().get(line.from()), graph.getChildren().get(line.to()));
      edge.setProperty(LayeredOptions.PRIORITY_DIRECTION, line.containment() ? 10 : 0);
      ElkGraphUtil.createLabel(line.label(), edge).setDimensions(width(line.label()), Diagram.ROW);
      edges.add(edge);
    }
    new LayeredLayoutProvider().layout(graph, new NullElkProgressMonitor());
    return new Diagram(
        round(graph.getWidth()),
        round(graph.getHeight()),
        IntStream.range(0, picture.boxes().size())
            .mapToObj(i -> node(picture.boxes().get(i), graph.getChildren().get(i)))
            .toList(),
        IntStream.range(0, edges.size())
            .mapToObj(i -> edge(picture.lines().get(i), edges.get(i)))
            .toList());
  }

  private static Diagram.Node node(ObjectDiagram.Box box, ElkNode at) {
    return new Diagram.Node(
        box,
        title(box),
        rows(box),
        round(at.getX()),
        round(at.getY()),
        round(at.getWidth()),
        round(at.getHeight()));
  }

  private static Diagram.Edge edge(ObjectDiagram.Line line, ElkEdge edge) {
    ElkEdgeSection route = edge.getSections().get(0);
    List<String> points = new ArrayList<>(List.of(point(route.getStartX(), route.getStartY())));
    route.getBendPoints().forEach(bend -> points.add(point(bend.getX(), bend.getY())));
    points.add(point(route.getEndX(), route.getEndY()));
    ElkLabel label = edge.getLabels().get(0);
    return new Diagram.Edge(
        line, String.join(" ", points), round(label.getX()), round(label.getY()));
  }

  private static String title(ObjectDiagram.Box box) {
    return switch (box.role()) {
          case VIOLATING -> "✗ ";
          case INVOLVED -> "▸ ";
          case NONE -> "";
        }
        + ControlCharacters.line(box.type());
  }

  /** A path tells most at its end, and a value at its start. */
  private static List<String> rows(ObjectDiagram.Box box) {
    String kept = "(.{" + (MAX_CHARACTERS - 1) + "})";
    return Stream.concat(
            Stream.of(
                ControlCharacters.line(box.path()).replaceFirst("(?s)^.{2,}" + kept + "$", "…$1")),
            box.values().stream()
                .map(
                    value ->
                        ControlCharacters.line(value)
                            .replaceFirst("(?s)^" + kept + ".{2,}$", "$1…")))
        .toList();
  }

  /** East Asian characters and emoji take two cells. */
  private static double width(String text) {
    return CHARACTER * text.codePoints().map(point -> point < 0x2E80 ? 1 : 2).sum();
  }

  private static String point(double x, double y) {
    return round(x) + "," + round(y);
  }

  private static int round(double value) {
    return (int) Math.round(value);
  }
}
