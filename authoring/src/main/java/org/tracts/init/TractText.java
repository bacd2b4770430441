package org.tracts.init;

import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.tracts.input.Position;
import org.tracts.scope.Range;

/** A tract file as {@code init} builds it up. Its paths are from {@code folder}. */
final class TractText {
  private final Path folder;
  private final List<Path> source;
  private final List<Path> target;
  private final List<String> transformation = new ArrayList<>();
  private final List<String> scope = new ArrayList<>();
  private List<String> ignored = List.of();
  private Charset encoding = StandardCharsets.UTF_8;

  TractText(Path folder, List<Path> source, List<Path> target) {
    this.folder = folder;
    this.source = source;
    this.target = target;
  }

  /** A JSON string is a YAML one too. */
  private static String scalar(String text) {
    if (text == null) {
      return "null";
    }
    return text.matches("[\\w./][\\w./*-]*|-\\d[\\d.]*") && !text.matches("(?i)null|true|false")
        ? text
        : TextNode.valueOf(text).toString();
  }

  private static String list(List<String> items) {
    return items.stream().map(TractText::scalar).collect(Collectors.joining(", ", "[", "]"));
  }

  private String paths(List<Path> files) {
    List<String> paths = files.stream().map(file -> Position.path(file, folder)).toList();
    return paths.size() == 1 ? scalar(paths.get(0)) : list(paths);
  }

  void encoding(Charset charset) {
    encoding = charset;
  }

  void transformation(String key, List<Path> files) {
    if (!files.isEmpty()) {
      transformation.add("  " + key + ": " + paths(files));
    }
  }

  void drawnInputs(List<String> names) {
    transformation.add(
        "  # Each input gets the drawn model. Name a file to give one a fixed model instead.");
    transformation.add(
        names.stream()
            .map(name -> scalar(name) + ": source")
            .collect(Collectors.joining(", ", "  inputs: {", "}")));
  }

  void metamodels(Map<String, Path> files) {
    transformation.add("  metamodels:");
    files.forEach(
        (name, file) -> transformation.add("    " + scalar(name) + ": " + paths(List.of(file))));
  }

  void scope(ScopeHints hints) {
    ignored = hints.ignored();
    Optional<Range> total = hints.total();
    if (total.isPresent()) {
      scope.add("  # Small models give a first finding soon. Larger ones may show more.");
      scope.add("  total: " + total.get());
    }
    Map<String, String> roots = hints.roots();
    if (!roots.isEmpty()) {
      scope.add("  # The objects that stand without a container.");
      scope.add(
          roots.entrySet().stream()
              .map(root -> scalar(root.getKey()) + ": " + root.getValue())
              .collect(Collectors.joining(", ", "  roots: {", "}")));
    }
    Map<String, List<String>> values = hints.values();
    if (!values.isEmpty()) {
      scope.add("  # The literals that the transformation compares with, and a few other values.");
      scope.add("  values:");
      values.forEach((attribute, all) -> scope.add("    " + scalar(attribute) + ": " + list(all)));
    }
    List<String> acyclic = hints.acyclic();
    if (!acyclic.isEmpty()) {
      scope.add("  # The transformation recurses on these, so a cycle would never end.");
      scope.add("  acyclic: " + list(acyclic));
    }
  }

  String render(Optional<Path> contract, List<TermHints.Hint> terms) {
    List<String> lines = new ArrayList<>();
    lines.add("# 'tracts run' draws source models, transforms them, and checks each result.");
    lines.add("source:");
    lines.add("  metamodel: " + paths(source));
    lines.add("  # invariants: source.ocl   # what a well-formed source is; no other is drawn");
    if (!ignored.isEmpty()) {
      lines.add("  # Some classes must be in two containers at once. This lets them be in one.");
      lines.add("  ignore: " + list(ignored));
    }
    if (!target.isEmpty()) {
      lines.addAll(List.of("target:", "  metamodel: " + paths(target)));
    }
    contract.ifPresent(
        file ->
            lines.addAll(
                List.of(
                    "# Until this has a constraint, only crashes and malformed targets are found.",
                    "source-target: " + paths(List.of(file)))));
    if (transformation.isEmpty()) {
      lines.add("# To run it, name one of atl, java, etl, command and http:");
      lines.add("# transformation: {command: [python3, convert.py, \"{source}\", \"{target}\"]}");
    } else {
      lines.add("transformation:");
      lines.addAll(transformation);
    }
    if (!encoding.equals(StandardCharsets.UTF_8)) {
      lines.add("encoding: " + scalar(encoding.name()));
    }
    if (!scope.isEmpty()) {
      lines.add("scope:");
      lines.addAll(scope);
    }
    if (!terms.isEmpty()) {
      lines.add("# Each combination of these gets its own share of the draws.");
      lines.add("terms:");
    }
    for (TermHints.Hint term : terms) {
      lines.add("  # From " + term.origin().replaceAll("[\\p{Cntrl}\\v]", " ") + ".");
      lines.add("  " + term.name() + ": " + scalar(term.ocl()));
    }
    return String.join("\n", lines) + "\n";
  }
}
