package org.tracts.scope;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.tracts.collect.Lists;
import org.tracts.io.SubmodelFiles;
import org.tracts.model.Metamodel;
import org.tracts.model.Submodel;
import org.tracts.scope.Examples.Example;

/** Makes examples for a transformation of several inputs, from files that hold one each. */
final class ExampleTuples {

  private ExampleTuples() {}

  /**
   * Each input takes the files that fit it, in their order, and starts again if it has fewer than
   * another. Of two inputs with the same files, the second starts one further on.
   *
   * @param plain in declared classes. One that is no single input stays an example by itself.
   */
  static List<Example> of(Metamodel metamodel, List<Example> plain) {
    List<List<Path>> tuples = new ArrayList<>();
    plain.stream()
        .filter(one -> SubmodelFiles.fitting(metamodel, one.model()).isEmpty())
        .forEach(whole -> tuples.add(whole.files()));
    List<List<Path>> columns = new ArrayList<>();
    List<List<Path>> taken = new ArrayList<>();
    for (Submodel input : metamodel.submodels()) {
      List<Path> files = filesOf(input, metamodel, plain);
      List<Path> column = new ArrayList<>(files);
      Collections.rotate(column, -Collections.frequency(taken, files));
      taken.add(files);
      if (!column.isEmpty()) {
        columns.add(column);
      }
    }
    tuples.addAll(rows(columns));
    return Lists.map(
        tuples,
        files -> new Example(files, SubmodelFiles.together(SubmodelFiles.read(metamodel, files))));
  }

  /** The first of each column, then the second, and so on. A shorter one starts again. */
  static <T> List<List<T>> rows(List<List<T>> columns) {
    int count = columns.stream().mapToInt(List::size).max().orElse(0);
    return Lists.tabulate(count, i -> Lists.map(columns, own -> own.get(i % own.size())));
  }

  /** It leaves those that are named after another input, unless it would then have none. */
  private static List<Path> filesOf(Submodel input, Metamodel metamodel, List<Example> plain) {
    List<Example> fitting =
        Lists.filter(plain, one -> SubmodelFiles.fitting(metamodel, one.model()).contains(input));
    List<Example> own =
        Lists.filter(
            fitting,
            one ->
                isNamedAfter(one.file(), input)
                    || SubmodelFiles.fitting(metamodel, one.model()).stream()
                        .noneMatch(other -> isNamedAfter(one.file(), other)));
    return Lists.map(own.isEmpty() ? fitting : own, Example::file);
  }

  /** Whether the input's name is a word in that of the file or of its folder. */
  private static boolean isNamedAfter(Path file, Submodel input) {
    Path whole = file.toAbsolutePath().normalize();
    return Pattern.compile("(?iu)(?<!\\p{L})" + Pattern.quote(input.name()) + "(?!\\p{L})")
        .matcher(whole.getParent().getFileName() + "/" + whole.getFileName())
        .find();
  }
}
