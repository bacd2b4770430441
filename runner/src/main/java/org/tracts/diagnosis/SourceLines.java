package org.tracts.diagnosis;

import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.SourceFile;

/** The text of a transformation, line by line. For one thread. */
final class SourceLines {
  private final List<SourceFile> sources;
  private final Map<String, List<String>> texts = new HashMap<>();

  SourceLines(List<SourceFile> sources) {
    this.sources = sources;
  }

  /** Empty if the line is in none of the files. */
  String text(CodeLocation site) {
    List<String> lines =
        texts.computeIfAbsent(
            site.file(),
            name ->
                sources.stream()
                    .filter(source -> new File(source.file()).getName().equals(name))
                    .findFirst()
                    .map(source -> source.content().lines().toList())
                    .orElse(List.of()));
    return site.line() >= 1 && site.line() <= lines.size()
        ? lines.get(site.line() - 1).strip()
        : "";
  }
}
