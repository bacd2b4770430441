package org.tracts.init;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tracts.atl.ast.Unit;
import org.tracts.collect.Lists;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.atl.AtlFiles;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.progress.Progress;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/**
 * Writes a tract for each ATL module in a folder, and one for each chain that the project's launch
 * configurations and Ant scripts run. What cannot be set up does not keep the rest from it.
 *
 * @param out the folder for the tracts
 * @param metamodels by their names in any module, those that the user named
 * @param findsExamples whether real source models are looked for
 */
public record ProjectInitializer(
    Path project, Path out, Map<String, Path> metamodels, boolean findsExamples, Charset encoding) {
  private static final String ENDING = ".tract.yaml";

  /**
   * @param tracts the files that were written
   * @param notes what was read, and what was not set up and why
   */
  public record Outcome(List<Path> tracts, List<String> notes) {}

  public Outcome write(Progress progress) {
    if (out.toString().matches("(?is).*\\.ya?ml")) {
      throw new BadInputException("a folder gives several tracts, so --out must be a folder too");
    }
    List<Path> files = NearbyFiles.inProject(project.toAbsolutePath().normalize());
    List<String> notes = new ArrayList<>();
    List<Launch> launches = launches(files, notes);
    Map<List<Path>, Initializer.Draft> drafts = new LinkedHashMap<>();
    Set<String> taken = new HashSet<>();
    for (List<Path> modules : combinations(files, launches)) {
      Path module = modules.get(0);
      List<Launch> own = Lists.filter(launches, launch -> launch.modules().equals(modules));
      // A module that only ever runs on top of another is no transformation by itself.
      if (own.isEmpty() && drafts.keySet().stream().anyMatch(done -> done.contains(module))) {
        continue;
      }
      String name = String.join("-with-", Lists.map(modules, ProjectInitializer::stem));
      try {
        List<Unit> units = Lists.map(modules, each -> AtlFiles.read(each, encoding));
        if (units.get(0).kind() != Unit.Kind.LIBRARY) {
          Path file = file(name, taken);
          Initializer.Draft draft =
              initializer(module, units, own, file)
                  .write(own, file.getFileName().toString().replace(ENDING, "."), progress);
          drafts.put(modules, draft);
          draft.written().notes().forEach(note -> notes.add(name + ": " + note));
          for (Launch launch : Lists.filter(own, each -> !each.missing().isEmpty())) {
            notes.add(
                "%s: its tract runs without %s, which %s superimposes and which is not there."
                    .formatted(
                        name,
                        String.join(", ", launch.missing()),
                        Position.shown(launch.origin())));
          }
        }
      } catch (BadInputException e) {
        String what = String.join(" with ", Lists.map(modules, Position::shown));
        notes.add(notSetUp(what, e));
      }
    }
    if (drafts.isEmpty()) {
      throw new BadInputException(
          Position.of(project),
          notes.isEmpty()
              ? "this folder holds no ATL module"
              : "no module here could be set up\n" + String.join("\n", notes));
    }
    List<Path> tracts =
        new ArrayList<>(Lists.map(drafts.values(), draft -> draft.written().files().get(0)));
    for (List<Launch> chain :
        chains(Lists.filter(launches, launch -> drafts.containsKey(launch.modules())))) {
      String name =
          stem(chain.get(0).module()) + "-to-" + stem(chain.get(chain.size() - 1).module());
      try {
        tracts.add(writeChain(file(name, taken), chain, drafts));
      } catch (BadInputException | IOException e) {
        notes.add(notSetUp("the chain " + name, e));
      }
    }
    return new Outcome(tracts, notes.stream().distinct().toList());
  }

  /** Most errors start with the module's path themselves. Further lines are indented. */
  private static String notSetUp(String what, Exception cause) {
    String why = cause.getMessage().replace("\n", "\n  ");
    return "Not set up: " + (why.startsWith(what + ":") ? why : what + ": " + why);
  }

  /** Each module with those that a launch lays over it. Those come first that have such layers. */
  private static List<List<Path>> combinations(List<Path> files, List<Launch> launches) {
    return files.stream()
        .filter(file -> file.toString().endsWith(".atl"))
        .flatMap(
            module -> {
              List<Launch> own = Lists.filter(launches, launch -> launch.module().equals(module));
              return own.isEmpty() ? Stream.of(List.of(module)) : own.stream().map(Launch::modules);
            })
        .distinct()
        .sorted(Comparator.comparing(modules -> modules.size() == 1))
        .toList();
  }

  private static List<Launch> launches(List<Path> files, List<String> notes) {
    List<Launch> launches = new ArrayList<>();
    for (Path file : files) {
      try {
        if (file.toString().endsWith(".launch")) {
          LaunchConfiguration.read(file).ifPresent(launches::add);
        } else if (AntScript.mayLaunch(file)) {
          launches.addAll(AntScript.read(file));
        }
      } catch (BadInputException e) {
        notes.add("Not read: " + e.getMessage());
      }
    }
    launches.forEach(launch -> notes.add("Read " + Position.shown(launch.origin()) + "."));
    return launches;
  }

  private Initializer initializer(Path module, List<Unit> units, List<Launch> launches, Path file) {
    Map<String, Path> named = new LinkedHashMap<>(metamodels);
    launches.forEach(launch -> launch.metamodels().forEach(named::putIfAbsent));
    named
        .keySet()
        .retainAll(units.stream().flatMap(unit -> unit.metamodelNames().stream()).toList());
    return new Initializer(
        file,
        Optional.of(module),
        List.of(),
        List.of(),
        named,
        launches.stream().limit(1).flatMap(launch -> launch.libraries().stream()).toList(),
        findsExamples ? Optional.empty() : Optional.of(List.of()),
        encoding);
  }

  /** Modules of one name get numbers, the same ones each time. */
  private Path file(String name, Set<String> taken) {
    String free =
        IntStream.iterate(1, n -> n + 1)
            .mapToObj(n -> n == 1 ? name : name + "-" + n)
            .filter(each -> taken.add(each.toLowerCase(Locale.ROOT)))
            .findFirst()
            .orElseThrow();
    return out.resolve(free + ENDING).toAbsolutePath().normalize();
  }

  private static String stem(Path module) {
    return module.getFileName().toString().replaceFirst("\\.atl$", "");
  }

  /** The longest runs of modules of which each reads only the one model that the last made. */
  private static List<List<Launch>> chains(List<Launch> all) {
    List<Launch> launches =
        Lists.filter(all, one -> one.reads().size() == 1 && one.writes().size() == 1);
    Map<List<Path>, List<Launch>> chains = new LinkedHashMap<>();
    for (int last = 0; last < launches.size(); last++) {
      List<Launch> chain = new ArrayList<>();
      Set<Path> seen = new HashSet<>();
      for (int at = last;
          at >= 0 && seen.add(launches.get(at).module());
          at = maker(launches, at)) {
        chain.add(0, launches.get(at));
      }
      chains.putIfAbsent(Lists.map(chain, Launch::module), chain);
    }
    return chains.keySet().stream()
        .filter(modules -> modules.size() > 1)
        .filter(
            modules ->
                chains.keySet().stream()
                    .noneMatch(
                        longer ->
                            longer.size() > modules.size()
                                && Collections.indexOfSubList(longer, modules) >= 0))
        .map(chains::get)
        .toList();
  }

  /** The launch that makes what another reads: the nearest before it, or else one after. Or -1. */
  private static int maker(List<Launch> launches, int reader) {
    return IntStream.range(1, launches.size())
        .map(back -> Math.floorMod(reader - back, launches.size()))
        .filter(i -> launches.get(i).writes().equals(launches.get(reader).reads()))
        .findFirst()
        .orElse(-1);
  }

  private static Path writeChain(
      Path file, List<Launch> chain, Map<List<Path>, Initializer.Draft> drafts) throws IOException {
    List<Initializer.Draft> steps = Lists.map(chain, launch -> drafts.get(launch.modules()));
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new BadInputException(Position.of(file), "this file exists, and init overwrites none");
    }
    Files.writeString(
        file,
        TractText.chain(
            steps.get(0).written().files().get(0),
            chain.get(0).origin(),
            Lists.map(steps, Initializer.Draft::text)),
        StandardOpenOption.CREATE_NEW);
    try {
      Tract tract = TractReader.read(file);
      DeclaredTransformation.of(tract).compile(tract);
      return file;
    } catch (BadInputException e) {
      Files.delete(file);
      throw e;
    }
  }
}
