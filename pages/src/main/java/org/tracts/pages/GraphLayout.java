package org.tracts.pages;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.CycleBreakingStrategy;
import org.eclipse.elk.alg.layered.options.LayeredMetaDataProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.math.ElkPadding;
import org.eclipse.elk.core.options.CoreOptions;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.EdgeRouting;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkLabel;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkShape;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/**
 * Lays out a directed graph in layers from the top down, in whole pixels. No other class names ELK,
 * so only a page with a diagram loads it. Nodes and edges are numbered in the order added.
 */
public final class GraphLayout {
  /** Of the 12-pixel monospace font in which diagrams are written. */
  public static final double CHARACTER_WIDTH = 7.3;

  public static final int PADDING = 8;

  public record Box(long x, long y, long width, long height) {}

  private final ElkNode graph = ElkGraphUtil.createGraph();
  private final List<ElkEdge> edges = new ArrayList<>();
  private final boolean inlineLabels;

  static {
    LayoutMetaDataService.getInstance()
        .registerLayoutMetaDataProviders(new LayeredMetaDataProvider());
  }

  private GraphLayout(boolean inlineLabels) {
    this.inlineLabels = inlineLabels;
    graph.setProperty(CoreOptions.DIRECTION, Direction.DOWN);
  }

  /** Compact, with each label beside its edge. */
  public static GraphLayout forObjects() {
    GraphLayout layout = new GraphLayout(false);
    layout.graph.setProperty(LayeredOptions.PADDING, new ElkPadding(PADDING));
    layout.graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 14.0);
    layout.graph.setProperty(LayeredOptions.SPACING_EDGE_LABEL, 4.0);
    return layout;
  }

  /** Orthogonal edges read better, but need much more room where edges are many. */
  public static GraphLayout forStates(boolean orthogonal) {
    GraphLayout layout = new GraphLayout(true);
    layout.graph.setProperty(
        CoreOptions.EDGE_ROUTING, orthogonal ? EdgeRouting.ORTHOGONAL : EdgeRouting.POLYLINE);
    layout.graph.setProperty(
        LayeredOptions.CYCLE_BREAKING_STRATEGY, CycleBreakingStrategy.DEPTH_FIRST);
    layout.graph.setProperty(LayeredOptions.THOROUGHNESS, 2);
    return layout;
  }

  public void addNode(double width, double height) {
    ElkGraphUtil.createNode(graph).setDimensions(width, height);
  }

  /** A label of no width is left out. A {@code downward} edge is the last to be reversed. */
  public void addEdge(
      int source, int target, double labelWidth, double labelHeight, boolean downward) {
    List<ElkNode> nodes = graph.getChildren();
    ElkEdge edge = ElkGraphUtil.createSimpleEdge(nodes.get(source), nodes.get(target));
    edge.setProperty(LayeredOptions.PRIORITY_DIRECTION, downward ? 10 : 0);
    if (labelWidth > 0) {
      ElkLabel label = ElkGraphUtil.createLabel("label", edge);
      label.setDimensions(labelWidth, labelHeight);
      label.setProperty(CoreOptions.EDGE_LABELS_INLINE, inlineLabels);
    }
    edges.add(edge);
  }

  /** Lays everything out, and returns its extent. */
  public Box run() {
    new LayeredLayoutProvider().layout(graph, new NullElkProgressMonitor());
    return box(graph);
  }

  public Box node(int index) {
    return box(graph.getChildren().get(index));
  }

  public Optional<Box> label(int edge) {
    return edges.get(edge).getLabels().stream().findFirst().map(GraphLayout::box);
  }

  /** The edge as the points of an SVG polyline. */
  public String route(int edge) {
    ElkEdgeSection section = edges.get(edge).getSections().get(0);
    List<String> points = new ArrayList<>(List.of(point(section.getStartX(), section.getStartY())));
    section.getBendPoints().forEach(bend -> points.add(point(bend.getX(), bend.getY())));
    points.add(point(section.getEndX(), section.getEndY()));
    return String.join(" ", points);
  }

  private static String point(double x, double y) {
    return Math.round(x) + "," + Math.round(y);
  }

  private static Box box(ElkShape shape) {
    return new Box(
        Math.round(shape.getX()),
        Math.round(shape.getY()),
        Math.round(shape.getWidth()),
        Math.round(shape.getHeight()));
  }
}
