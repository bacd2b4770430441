package org.tracts.scope;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.collect.Lists;
import org.tracts.concurrent.Parallel;
import org.tracts.input.BadInputException;
import org.tracts.input.Digest;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.TextFile;
import org.tracts.io.ModelFiles;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;
import org.tracts.model.Submodel;
import org.tracts.store.OutputFolder;

/**
 * The user's real source models. They need be neither valid nor in scope.
 *
 * @param unreadable the errors of the files in its folders that hold no such model
 * @param digest of the text of the files that were read; empty if there are none
 */
public record Examples(List<Example> all, List<BadInputException> unreadable, String digest) {
  public static final Examples NONE = new Examples(List.of(), List.of(), "");

  /** Among the values that a scope lists, it lets in those of the examples. */
  public static final String VALUES = "(examples)";

  /** A model, which nothing changes, and its file, or one for each input of the transformation. */
  public record Example(List<Path> files, Model model) {
    /** The first. */
    public Path file() {
      return files.get(0);
    }

    public String name(Function<Path, String> shown) {
      return String.join(" + ", Lists.map(files, shown));
    }
  }

  private record Reading(
      Optional<Example> example, Optional<BadInputException> error, String digest) {}

  /**
   * Reads files, and the files in folders.
   *
   * @throws BadInputException if a file that is named itself cannot be read, or if none can
   */
  public static Examples read(List<Path> paths, Metamodel metamodel) {
    return read(paths, metamodel, file -> false);
  }

  /** The same, less some of the files in folders. */
  public static Examples read(List<Path> paths, Metamodel metamodel, Predicate<Path> passedOver) {
    if (paths.isEmpty()) {
      return NONE;
    }
    List<Reading> readings =
        Parallel.map(
            Runtime.getRuntime().availableProcessors(),
            paths.stream()
                .flatMap(Examples::files)
                .filter(file -> paths.contains(file) || !passedOver.test(file))
                .distinct()
                .toList(),
            file -> read(file, metamodel.undivided(), paths.contains(file)));
    List<Example> all = readings.stream().flatMap(each -> each.example().stream()).toList();
    List<BadInputException> errors =
        readings.stream().flatMap(each -> each.error().stream()).toList();
    if (all.isEmpty()) {
      throw new BadInputException(
          Position.of(paths.get(0)),
          "this holds no model of the source metamodel, so there are no examples"
              + errors.stream().findFirst().map(first -> "\n" + first.getMessage()).orElse(""));
    }
    return new Examples(
        metamodel.submodels().isEmpty() ? all : ExampleTuples.of(metamodel, all),
        errors,
        Digest.of(
            readings.stream()
                .filter(each -> each.example().isPresent())
                .map(Reading::digest)
                .toList()));
  }

  private static Reading read(Path file, Metamodel metamodel, boolean named) {
    try {
      byte[] bytes = TextFile.bytes(file, Limit.XML_BYTES);
      Model model = ModelFiles.read(metamodel, file, bytes);
      if (model.roots().isEmpty()
          || !model.roots().stream().allMatch(root -> metamodel.contains(root.eClass()))) {
        throw new BadInputException(Position.of(file), "this is no model of the source metamodel");
      }
      return new Reading(
          Optional.of(new Example(List.of(file), model)), Optional.empty(), Digest.ofText(bytes));
    } catch (BadInputException e) {
      if (named) {
        throw e;
      }
      return new Reading(Optional.empty(), Optional.of(e), "");
    }
  }

  /** Drawn models are no real ones, so a folder of results is passed over, as is all hidden. */
  public static Stream<Path> files(Path path) {
    if (!Files.isDirectory(path)) {
      return Stream.of(path);
    }
    try (Stream<Path> children = Files.list(path)) {
      return children
          .filter(child -> !child.getFileName().toString().startsWith("."))
          .filter(child -> !Files.exists(child.resolve(OutputFolder.MARK)))
          .sorted()
          .toList()
          .stream()
          .flatMap(child -> Files.isSymbolicLink(child) ? Stream.of(child) : files(child));
    } catch (IOException e) {
      throw new BadInputException(Position.of(path), "cannot be listed: " + e);
    }
  }

  /**
   * Where every model has roots from several metamodels, as for a transformation of several inputs,
   * a file with the roots of one is only a part of an example. Joins such files in their order; a
   * metamodel that has fewer starts again with its first.
   */
  public Examples joined(Map<EClass, Range> roots) {
    List<List<Example>> inputs =
        roots.keySet().stream()
            .filter(type -> roots.get(type).min() > 0 && Submodel.of(type) == null)
            .map(EClass::eResource)
            .distinct()
            .map(home -> Lists.filter(all, example -> isRootedIn(example, home)))
            .toList();
    if (inputs.size() < 2 || inputs.stream().anyMatch(List::isEmpty)) {
      return this;
    }
    Set<Example> parts = inputs.stream().flatMap(List::stream).collect(Collectors.toSet());
    List<Example> wholes = Lists.map(ExampleTuples.rows(inputs), Examples::join);
    return new Examples(
        Lists.concat(Lists.filter(all, each -> !parts.contains(each)), wholes), unreadable, digest);
  }

  private static boolean isRootedIn(Example example, Resource metamodel) {
    return example.model().roots().stream()
        .allMatch(root -> root.eClass().eResource() == metamodel);
  }

  private static Example join(List<Example> parts) {
    return new Example(
        Lists.map(parts, Example::file),
        new Model(parts.stream().flatMap(part -> part.model().roots().stream()).toList()));
  }

  public boolean isEmpty() {
    return all.isEmpty();
  }

  public List<Model> models() {
    return all.stream().map(Example::model).toList();
  }
}
