package org.tracts.engine.atl;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.atl.RunResult;
import org.tracts.io.TextFiles;

/** The text that a run gives: the files of its {@code writeTo()}, and the value of a query. */
final class AtlText {
  private AtlText() {}

  /**
   * The files by relative path. Modules often name a place on their author's disk, so a path loses
   * its drive, its root and each {@code ..}.
   */
  static Map<String, String> files(RunResult run) {
    Map<String, String> files = new LinkedHashMap<>();
    run.files().forEach((path, text) -> files.put(relative(path), text));
    return files;
  }

  private static String relative(String path) {
    String slashed = path.replace('\\', '/').replaceFirst("^[A-Za-z]:", "");
    return Stream.of(slashed.split("/"))
        .filter(step -> !step.matches("\\.{0,2}"))
        .collect(Collectors.joining("/"));
  }

  /**
   * @throws TextFiles.RefusedException if they cannot be files in one folder
   */
  static void addTo(Resource target, RunResult run) {
    files(run).forEach((path, text) -> TextFiles.add(target, path, text));
    run.value().ifPresent(text -> TextFiles.add(target, TextFiles.DEFAULT_PATH, text));
  }
}
