package org.tracts.tract;

import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.StreamSupport;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.tracts.collect.Lists;
import org.tracts.input.Limit;

/**
 * Adds a file to {@code source.constraints} in a tract's text, and keeps its comments and layout.
 */
record SourceConstraintsKey(String text) {

  /** {@code files} are all that the key is to list, the new one last. */
  String listing(List<String> files) {
    LoadSettings settings =
        LoadSettings.builder().setCodePointLimit(Limit.TEXT_BYTES.max()).build();
    MappingNode root =
        (MappingNode)
            StreamSupport.stream(
                    new Compose(settings).composeAllFromString(text).spliterator(), false)
                .findFirst()
                .orElseThrow();
    List<String> items = Lists.map(files, SourceConstraintsKey::scalar);
    String all = items.size() == 1 ? items.get(0) : "[" + String.join(", ", items) + "]";
    if (!(value(root, "source").orElse(null) instanceof MappingNode source)) {
      return withEntry(root, "source: {constraints: " + all + "}");
    }
    Optional<Node> listed = value(source, "constraints");
    if (listed.isEmpty()) {
      return withEntry(source, "constraints: " + all);
    } else if (listed.get() instanceof SequenceNode list && !list.getValue().isEmpty()) {
      String added = items.get(items.size() - 1);
      Node last = list.getValue().get(list.getValue().size() - 1);
      return list.getFlowStyle() == FlowStyle.FLOW
          ? replace(end(last), end(last), ", " + added)
          : withLineAfter(last, list, "- " + added);
    }
    int start = offset(listed.get().getStartMark());
    return replace(start, end(listed.get()), (start == end(listed.get()) ? " " : "") + all);
  }

  /** A JSON string is a YAML one too. */
  private static String scalar(String path) {
    return path.matches("[\\w./][\\w./-]*") ? path : TextNode.valueOf(path).toString();
  }

  private static Optional<Node> value(MappingNode map, String key) {
    return map.getValue().stream()
        .filter(
            entry -> entry.getKeyNode() instanceof ScalarNode name && name.getValue().equals(key))
        .map(NodeTuple::getValueNode)
        .findFirst();
  }

  private String withEntry(MappingNode map, String entry) {
    if (map.getValue().isEmpty()) {
      return replace(offset(map.getStartMark()), end(map), "{" + entry + "}");
    }
    NodeTuple first = map.getValue().get(0);
    int start = offset(first.getKeyNode().getStartMark());
    if (map.getFlowStyle() == FlowStyle.FLOW) {
      return replace(start, start, entry + ", ");
    }
    return first.getValueNode() instanceof ScalarNode value && value.isPlain()
        ? withLineAfter(value, first.getKeyNode(), entry)
        : replace(start, start, entry + newLine(first.getKeyNode()));
  }

  private String withLineAfter(Node node, Node aligned, String line) {
    int lineEnd = end(node) + text.substring(end(node)).lines().findFirst().orElse("").length();
    return replace(lineEnd, lineEnd, newLine(aligned) + line);
  }

  private String newLine(Node aligned) {
    return (text.contains("\r\n") ? "\r\n" : "\n")
        + " ".repeat(aligned.getStartMark().orElseThrow().getColumn());
  }

  private int end(Node node) {
    return offset(node.getEndMark());
  }

  private int offset(Optional<Mark> mark) {
    return text.offsetByCodePoints(0, mark.orElseThrow().getIndex());
  }

  private String replace(int start, int end, String with) {
    return text.substring(0, start) + with + text.substring(end);
  }
}
