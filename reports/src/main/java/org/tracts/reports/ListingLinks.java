package org.tracts.reports;

import java.io.File;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.engine.SourceFile;
import org.tracts.results.AtlCoverage;
import org.tracts.results.Explanation;
import org.tracts.results.Run;

/** The links between a page's listing of the transformation and all that names one of its lines. */
public final class ListingLinks {
  private final List<SourceFile> files;
  private final List<List<String>> lines;
  private final Map<String, Set<RankedCause>> suspected = new HashMap<>();

  public ListingLinks(Run run) {
    files = run.atl().map(AtlCoverage::files).orElse(List.of());
    lines = Lists.map(files, file -> file.content().lines().toList());
    for (RankedCause ranked : RankedCause.of(run)) {
      Stream.concat(
              run.examples().get(ranked.first().id()).explanation().suspects().stream()
                  .map(Explanation.Suspect::site),
              ranked.failures().stream().flatMap(failure -> failure.suspects().stream().limit(1)))
          .flatMap(site -> anchor(site.file(), site.line()).stream())
          .forEach(
              line -> suspected.computeIfAbsent(line, any -> new LinkedHashSet<>()).add(ranked));
    }
  }

  /** The id of a line, if it is listed. {@code file} is a path, or a name that one file has. */
  public Optional<String> anchor(String file, int line) {
    return holder(file, line).map(index -> "line-" + (index + 1) + "-" + line);
  }

  /** The text of a line, if it is listed. */
  public Optional<String> text(String file, int line) {
    return holder(file, line).map(index -> lines.get(index).get(line - 1).strip());
  }

  private Optional<Integer> holder(String file, int line) {
    List<Integer> all = Lists.tabulate(files.size(), i -> i);
    List<Integer> found = Lists.filter(all, i -> files.get(i).file().equals(file));
    if (found.isEmpty()) {
      found = Lists.filter(all, i -> new File(files.get(i).file()).getName().equals(file));
    }
    return found.size() == 1 && line >= 1 && line <= lines.get(found.get(0)).size()
        ? Optional.of(found.get(0))
        : Optional.empty();
  }

  /** The causes that have this line as a suspect, in their order. */
  public List<RankedCause> suspecting(String file, int line) {
    return anchor(file, line).map(suspected::get).map(List::copyOf).orElse(List.of());
  }
}
