package org.tracts.init;

import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tracts.input.Position;
import org.tracts.io.MetamodelNames;
import org.tracts.scope.Examples;
import org.tracts.scope.SearchBounds;

/** A tract file as {@code init} builds it up. Its paths are from {@code folder}. */
final class TractText {
  private final Path folder;
  private final List<Path> source;
  private final List<Path> target;
  private final List<String> transformation = new ArrayList<>();
  private List<String> inputs = List.of();
  private final List<String> scope = new ArrayList<>();
  private final List<String> ignored = new ArrayList<>();
  private List<Path> examples = List.of();
  private boolean givesText;
  private Optional<Path> assumptions = Optional.empty();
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
            || text.equals(Examples.VALUES)
            || text.equals(SearchBounds.OTHERS)
        ? text
        : TextNode.valueOf(text).toString();
  }

  private static String list(List<String> items) {
    return items.stream().map(TractText::scalar).collect(Collectors.joining(", ", "[", "]"));
  }

  private String paths(List<Path> files) {
    List<String> paths =
        files.stream()
            .map(file -> MetamodelNames.ofPacked(file).orElse(Position.path(file, folder)))
            .toList();
    return paths.size() == 1 ? scalar(paths.get(0)) : list(paths);
  }

  void targetOfText() {
    givesText = true;
  }

  void encoding(Charset charset) {
    encoding = charset;
  }

  void transformation(String key, List<Path> files) {
    if (!files.isEmpty()) {
      transformation.add("  " + key + ": " + paths(files));
    }
  }

  /** They share the source, until {@link #separateInputs}. */
  void inputs(List<String> names) {
    inputs = names;
    transformation.add(
        "  # Each input gets a model of its own. Name a file to give one a fixed model instead.");
    transformation.add(inputsAs("source"));
  }

  void separateInputs() {
    Collections.replaceAll(transformation, inputsAs("source"), inputsAs("drawn"));
  }

  private String inputsAs(String kind) {
    return inputs.stream()
        .map(name -> scalar(name) + ": " + kind)
        .collect(Collectors.joining(", ", "  inputs: {", "}"));
  }

  void separateOutputs() {
    transformation.add(
        "  # Each output is judged as a model of its own, and OCL can name it: OUT::Class.");
    transformation.add("  outputs: separate");
  }

  /** Says that a metamodel of our own stands for one that the project lacks. */
  void guessed(String name, Path file) {
    transformation.add(
        "  # '%s' is taken to be %s. If the module is for another release, name that one's file."
            .formatted(comment(name), comment(paths(List.of(file)))));
  }

  void interModelReferences() {
    transformation.add("  # The module links objects of different models, as a trace does.");
    transformation.add("  inter-model-references: true");
  }

  void metamodels(Map<String, Path> files) {
    transformation.add("  metamodels:");
    files.forEach(
        (name, file) -> transformation.add("    " + scalar(name) + ": " + paths(List.of(file))));
  }

  void assumptions(Path file) {
    assumptions = Optional.of(file);
  }

  void examples(List<Path> files) {
    examples = files;
  }

  private void counts(String key, Map<String, String> counts, String comment) {
    if (!counts.isEmpty()) {
      scope.add("  # " + comment);
      scope.add(
          counts.entrySet().stream()
              .map(count -> scalar(count.getKey()) + ": " + count.getValue())
              .collect(Collectors.joining(", ", "  " + key + ": {", "}")));
    }
  }

  void scope(ScopeHints hints) {
    if (!hints.broken().isEmpty()) {
      ignored.add(
          "  # The examples break the lower bounds of "
              + comment(String.join(", ", hints.broken()))
              + ".");
    }
    if (hints.ignored().size() > hints.broken().size()) {
      ignored.add(
          "  # "
              + (ignored.isEmpty() ? "These lower bounds" : "The others")
              + " would keep some class out of every model.");
    }
    if (!ignored.isEmpty()) {
      ignored.add("  ignore: " + list(hints.ignored()));
    }
    scope.add(
        examples.isEmpty()
            ? "  # Objects in a model. Real models may be larger: name some under 'examples'."
            : "  # Objects in a model. Most draws have about the size of an example.");
    scope.add("  total: " + hints.total());
    counts("roots", hints.roots(), "The objects that stand without a container.");
    counts("objects", hints.objects(), "No other such object is nested in the root.");
    counts(
        "objects",
        hints.added(),
        "The transformation names these, which are not drawn by default.");
    counts(
        "shares", hints.shares(), "The classes that the transformation never looks at are rare.");
    Map<String, List<String>> values = hints.values();
    if (!values.isEmpty()) {
      scope.add("  # What the transformation compares with or looks for, and some other values.");
      scope.add("  # With " + SearchBounds.OTHERS + ", the search may use any value.");
      scope.add("  values:");
      values.forEach((attribute, all) -> scope.add("    " + scalar(attribute) + ": " + list(all)));
    }
    List<String> acyclic = hints.acyclic();
    if (!acyclic.isEmpty()) {
      scope.add("  # The transformation recurses on these, so a cycle would never end.");
      scope.add("  acyclic: " + list(acyclic));
    }
  }

  /** A tract that runs modules in turn, on the models of the first one's tract. */
  static String chain(Path first, Path origin, List<TractText> steps) {
    TractText last = steps.get(steps.size() - 1);
    List<String> lines = new ArrayList<>(List.of(SchemaCopy.MODELINE));
    lines.add("# The modules as " + comment(last.paths(List.of(origin))) + " runs them in turn.");
    lines.add("extends: " + last.paths(List.of(first)));
    lines.add("target:");
    lines.add("  metamodel: " + last.paths(last.target));
    lines.add("  # Those of the first step are not about this target.");
    Stream.of("invariants", "constraints", "ignore", "skip")
        .forEach(key -> lines.add("  " + key + ": null"));
    Stream.of("source-target", "reference", "inverse", "expected")
        .forEach(key -> lines.add(key + ": null"));
    lines.addAll(List.of("transformation:", "  chain:"));
    for (TractText step : steps) {
      lines.add("    - " + step.transformation.get(0).strip());
      step.transformation.stream().skip(1).forEach(line -> lines.add("    " + line));
      if (step != last) {
        lines.add("      metamodel: " + step.paths(step.target));
      }
    }
    return String.join("\n", lines) + "\n";
  }

  private static String comment(String text) {
    return text.replaceAll("[\\p{Cntrl}\\v]", " ");
  }

  /**
   * @param scoped whether it has the examples and the scope, which take the longest to read
   */
  String render(Optional<Path> contract, List<TermHints.Hint> terms, boolean scoped) {
    List<String> lines = new ArrayList<>();
    lines.add(SchemaCopy.MODELINE);
    lines.add("# 'tracts run' draws source models, transforms them, and checks each result.");
    lines.add("source:");
    lines.add("  metamodel: " + paths(source));
    lines.add("  # invariants: source.ocl   # what a well-formed source is; no other is drawn");
    assumptions.ifPresent(file -> lines.add("  constraints: " + paths(List.of(file))));
    if (scoped) {
      lines.addAll(ignored);
    }
    if (givesText) {
      lines.addAll(List.of("target:", "  text: true"));
    } else if (!target.isEmpty()) {
      lines.addAll(List.of("target:", "  metamodel: " + paths(target)));
    }
    contract.ifPresent(
        file ->
            lines.addAll(
                List.of(
                    "# Until this has a constraint, only crashes and malformed targets are found.",
                    "source-target: " + paths(List.of(file)))));
    if (transformation.isEmpty()) {
      lines.add("# To run it, name one of atl, java, etl, egl, command and http:");
      lines.add("# transformation: {command: [python3, convert.py, \"{source}\", \"{target}\"]}");
    } else {
      lines.add("transformation:");
      lines.addAll(transformation);
    }
    if (!encoding.equals(StandardCharsets.UTF_8)) {
      lines.add("encoding: " + scalar(encoding.name()));
    }
    if (scoped && !examples.isEmpty()) {
      lines.add("# Draws take after these. Their values end up in suites and reports.");
      lines.add("examples: " + paths(examples));
    }
    if (scoped) {
      lines.add("scope:");
      lines.addAll(scope);
    }
    if (!terms.isEmpty()) {
      lines.add("# Each combination of these gets its own share of the draws.");
      lines.add("terms:");
    }
    for (TermHints.Hint term : terms) {
      lines.add("  # From " + comment(term.origin()) + ".");
      lines.add("  " + term.name() + ": " + scalar(term.ocl()));
    }
    return String.join("\n", lines) + "\n";
  }
}
