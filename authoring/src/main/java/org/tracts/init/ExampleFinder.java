package org.tracts.init;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.input.Words;
import org.tracts.io.XmlHead;
import org.tracts.judge.Judge;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;
import org.tracts.scope.Examples;
import org.tracts.tract.Tract;

/** Finds real source models by their content, and says what it did with each candidate. */
final class ExampleFinder {
  private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})");
  private static final Set<String> OUTPUT_WORDS =
      Set.of("out", "output", "outputs", "result", "results", "target", "targets", "generated");
  private static final int NAMED = 12;

  /**
   * @param paths for the key {@code examples}
   * @param passedOver a sentence on each file of the source metamodel that is no example
   */
  record Found(List<Path> paths, List<Examples.Example> examples, List<String> passedOver) {

    List<Model> models() {
      return Lists.map(examples, Examples.Example::model);
    }

    /** What the user must know. {@code tract} has these examples, and the proposals. */
    List<String> notes(Tract tract) {
      List<String> notes = new ArrayList<>();
      if (!examples.isEmpty()) {
        List<String> names = Lists.map(examples, example -> Position.shown(example.file()));
        notes.add("Examples: " + Words.first(names, NAMED, ", ", " and ") + ".");
        notes.add(
            "Their values will end up in suites and reports. To keep an attribute's out, list others"
                + " under scope.values, without "
                + Examples.VALUES
                + ".");
      }
      Judge judge = new Judge(tract);
      for (Examples.Example example : tract.scope().examples().all()) {
        judge.source(example.model()).violations().stream()
            .limit(1)
            .forEach(
                first ->
                    notes.add(
                        example.name(Position::shown)
                            + " is invalid, and is learnt from all the same: "
                            + first.message()));
      }
      return Lists.concat(notes, passedOver);
    }
  }

  private final Tract tract;
  private final Metamodel source;
  private final Set<String> namespaces;
  private final List<String> passedOver = new ArrayList<>();

  private ExampleFinder(Tract tract) {
    this.tract = tract;
    source = tract.source().metamodel();
    namespaces = namespaces(source);
  }

  /** A metamodel that only builds on Ecore does not have metamodels as its models. */
  private static Set<String> namespaces(Metamodel metamodel) {
    Set<String> all = new HashSet<>();
    for (EClass type : metamodel.concreteClasses()) {
      EPackage owner = type.getEPackage();
      all.add(owner.getNsURI() == null ? owner.getName() : owner.getNsURI());
    }
    if (all.size() > 1) {
      all.remove(EcorePackage.eNS_URI);
    }
    return all;
  }

  /** The files and folders that the user named. */
  static Found named(Tract tract, List<Path> paths) {
    Examples examples = Examples.read(paths, tract.source().metamodel());
    return new Found(
        paths, examples.all(), Lists.map(examples.unreadable(), ExampleFinder::unread));
  }

  /** Those of the nearest level that has any, for each of so many metamodels of inputs. */
  static Found among(Tract tract, List<List<Path>> levels, Path folder, long metamodels) {
    ExampleFinder finder = new ExampleFinder(tract);
    List<Examples.Example> examples = new ArrayList<>();
    Function<Examples.Example, Resource> metamodel =
        one -> one.model().roots().get(0).eClass().eResource();
    Set<Resource> served = new HashSet<>();
    for (int i = 0; i < levels.size() && served.size() < metamodels; i++) {
      examples.addAll(
          Lists.filter(
              finder.read(levels.get(i), folder), one -> !served.contains(metamodel.apply(one))));
      served.addAll(Lists.map(examples, metamodel));
    }
    return new Found(
        folded(Lists.map(examples, Examples.Example::file), folder),
        examples,
        finder.passedOver.stream().distinct().toList());
  }

  private static String unread(BadInputException error) {
    return "Not an example, since it cannot be read: " + error.getMessage();
  }

  private List<Examples.Example> read(List<Path> files, Path folder) {
    List<Examples.Example> examples = new ArrayList<>();
    Set<String> digests = new HashSet<>();
    for (Path file : files) {
      if (!isCandidate(file)) {
        continue;
      }
      if (isOutput(folder.relativize(file))) {
        passedOver.add(
            "Not an example, since its path says that it is an output: " + Position.shown(file));
        continue;
      }
      try {
        Examples one = Examples.read(List.of(file), source);
        if (digests.add(one.digest())) {
          examples.addAll(one.all());
        }
      } catch (BadInputException e) {
        passedOver.add(unread(e));
      }
    }
    return examples;
  }

  private boolean isCandidate(Path file) {
    return !source.files().contains(file)
        && XmlHead.of(file)
            .filter(head -> !Collections.disjoint(head.namespaces(), namespaces))
            .isPresent();
  }

  /** Where the target has the source's classes, content cannot tell an output from an input. */
  private boolean isOutput(Path path) {
    List<String> words =
        Lists.map(
            List.of(WORD_BREAK.split(path.toString())), word -> word.toLowerCase(Locale.ROOT));
    return words.contains("expected")
        || !Collections.disjoint(words, OUTPUT_WORDS)
            && tract
                .target()
                .filter(side -> !Collections.disjoint(namespaces(side.metamodel()), namespaces))
                .isPresent();
  }

  /** A folder stands for its files if there are several and it has no others. */
  private static List<Path> folded(List<Path> files, Path home) {
    List<Path> paths = new ArrayList<>();
    Lists.groupBy(files, Path::getParent)
        .forEach(
            (folder, own) -> {
              boolean whole =
                  own.size() > 1
                      && !home.startsWith(folder)
                      && Examples.files(folder).allMatch(Set.copyOf(own)::contains);
              paths.addAll(whole ? List.of(folder) : own);
            });
    return paths;
  }
}
