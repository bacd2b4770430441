package org.tracts.engine.java.coverage;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.tracts.collect.Lists;
import org.tracts.input.Setting;

/**
 * The tract's {@code coverage} key. A pattern is a class's name, with JaCoCo's wildcards.
 *
 * @param include the patterns of the classes to measure, if not the usual ones
 * @param sources folders and jars to look in for source files, before the usual places
 */
public record CoverageSettings(
    Optional<List<String>> include, List<String> exclude, List<Path> sources) {
  public static final CoverageSettings DEFAULT =
      new CoverageSettings(Optional.empty(), List.of(), List.of());

  public static CoverageSettings read(Setting.Mapping keys) {
    keys.only("include", "exclude", "sources");
    return new CoverageSettings(
        keys.get("include").map(CoverageSettings::patterns),
        keys.get("exclude").map(CoverageSettings::patterns).orElse(List.of()),
        keys.files("sources"));
  }

  private static List<String> patterns(Setting given) {
    for (Setting item : given.list()) {
      if (!item.string().matches("[\\p{javaJavaIdentifierPart}.*?]+")) {
        throw item.error(
            "expected a class or a pattern such as com.example.*, not '" + item.string() + "'");
      }
    }
    return Lists.map(given.list(), Setting::string);
  }
}
