package org.tracts.init;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.tracts.collect.Lists;
import org.tracts.engine.atl.AtlFiles;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.TextFile;
import org.tracts.io.XmlElement;

/**
 * Reads the tasks of ATL and AM3 in an Ant script, in the order in which Ant would reach them from
 * each target that no other one needs. It runs nothing, and takes every condition to hold.
 */
final class AntScript {
  private static final int MAX_TASKS = 20_000;
  private static final int MAX_DEPTH = 100;

  private static final Pattern META_METAMODEL = Pattern.compile("MOF|%EMF|%MDR");

  /**
   * What a model's name stands for at one point.
   *
   * @param id tells it from all others, whatever their names
   * @param place the path or URI that it was loaded from; else empty
   */
  private record Handle(String id, String metamodel, String place) {}

  private final Path file;
  private final XmlElement project;

  /** A file in the folder from which the script's paths lead. */
  private final Path base;

  private final List<XmlElement> loads;
  private final Map<String, XmlElement> targets = new LinkedHashMap<>();
  private final Map<String, XmlElement> macros = new HashMap<>();
  private final Map<String, Handle> models = new HashMap<>();

  /** By path, the id of the model that was last saved there. */
  private final Map<String, String> saved = new HashMap<>();

  private final Map<String, Optional<Path>> metamodelFiles = new HashMap<>();
  private final Map<Path, List<String>> inputNames = new HashMap<>();
  private final Set<XmlElement> running = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Launch> launches = new ArrayList<>();
  private int tasks;

  private AntScript(Path file, XmlElement project) {
    this.file = file;
    this.project = project;
    base =
        new File(new File(file.toFile().getParentFile(), project.get("basedir")), "build.xml")
            .toPath()
            .normalize();
    loads = project.descendants("am3.loadmodel", "atl.loadmodel");
    project.children("target").forEach(target -> targets.putIfAbsent(target.get("name"), target));
    for (XmlElement macro : project.descendants("macrodef")) {
      macros.putIfAbsent(macro.get("name").toLowerCase(Locale.ROOT), macro);
    }
  }

  /** Whether the file has such tasks, which is quicker to tell than to parse it. */
  static boolean mayLaunch(Path file) {
    if (!file.toString().endsWith(".xml") || file.toFile().length() > Limit.TEXT_BYTES.max()) {
      return false;
    }
    String text = new String(TextFile.bytes(file, Limit.TEXT_BYTES), StandardCharsets.ISO_8859_1);
    return text.contains("<am3.atl") || text.contains("<atl.launch");
  }

  /** One for each time that a task is reached whose module is there. */
  static List<Launch> read(Path file) {
    return new AntScript(file, XmlElement.read(file)).launches();
  }

  private List<Launch> launches() {
    AntScope top = AntScope.of(project);
    runTasks(project, top);
    Set<String> needed = new HashSet<>();
    targets.values().forEach(target -> needed.addAll(dependencies(target)));
    project.descendants("antcall").forEach(call -> needed.add(top.get(call, "target")));
    for (String name : Lists.filter(targets.keySet(), each -> !needed.contains(each))) {
      runTarget(name, top.calling(List.of()), new HashSet<>());
    }
    return launches;
  }

  private static List<String> dependencies(XmlElement target) {
    return List.of(StringUtils.split(target.get("depends"), ", "));
  }

  private void runTarget(String name, AntScope scope, Set<String> done) {
    XmlElement target = targets.get(name);
    if (target != null && done.add(name)) {
      within(
          target,
          () -> {
            dependencies(target).forEach(earlier -> runTarget(earlier, scope, done));
            runTasks(target, scope);
          });
    }
  }

  /** A recursion is cut at once, since the condition that would end it is not looked at. */
  private void within(XmlElement element, Runnable body) {
    if (++tasks > MAX_TASKS || running.size() > MAX_DEPTH) {
      throw new BadInputException(Position.of(file), "its targets call too many tasks to follow");
    }
    if (running.add(element)) {
      body.run();
      running.remove(element);
    }
  }

  private void runTasks(XmlElement parent, AntScope scope) {
    parent.children().stream()
        .filter(child -> !List.of("target", "macrodef").contains(child.name()))
        .forEach(task -> within(task, () -> run(task, scope)));
  }

  private void run(XmlElement task, AntScope scope) {
    switch (task.name()) {
      case "property" -> scope.define(task, base);
      case "antcall" ->
          runTarget(
              scope.get(task, "target"), scope.calling(task.children("param")), new HashSet<>());
      case "am3.loadmodel", "atl.loadmodel" ->
          models.put(scope.get(task, "name"), load(task, scope));
      case "am3.savemodel", "atl.savemodel" -> save(task, scope);
      case "am3.atl", "atl.launch" -> launch(task, scope);
      default -> {
        XmlElement macro = macros.get(task.name());
        if (macro != null) {
          within(macro, () -> runTasks(macro, scope.expanding(macro, task)));
        }
        runTasks(task, scope);
      }
    }
  }

  private Handle load(XmlElement task, AntScope scope) {
    String place = scope.get(task, task.get("path").isEmpty() ? "nsuri" : "path");
    String id = task.children("injector").isEmpty() ? saved.getOrDefault(place, place) : place;
    return new Handle(id, scope.get(task, "metamodel"), place);
  }

  /** What an extractor writes is text, and not the model any more. */
  private void save(XmlElement task, AntScope scope) {
    String path = scope.get(task, "path");
    saved.remove(path);
    if (task.children("extractor").isEmpty()) {
      saved.put(path, model(scope.get(task, "model"), scope).id());
    }
  }

  /** One that no task has given yet is taken from a target that the user would run first. */
  private Handle model(String name, AntScope scope) {
    return Optional.ofNullable(models.get(name))
        .or(
            () ->
                loads.stream()
                    .filter(load -> scope.get(load, "name").equals(name))
                    .findFirst()
                    .map(load -> load(load, scope)))
        .orElse(new Handle(file + " " + name, "", ""));
  }

  private void launch(XmlElement task, AntScope scope) {
    Optional<Path> module = Launch.source(scope.get(task, "path"), base);
    Map<String, Path> metamodels = new LinkedHashMap<>();
    List<Handle> reads = new ArrayList<>();
    for (XmlElement input : task.children("inmodel")) {
      String name = scope.get(input, "name");
      String given = scope.get(input, "model");
      Handle model = model(given, scope);
      // AM3 lists the metamodels among the inputs, and a model may be a metamodel too.
      if (META_METAMODEL.matcher(model.metamodel()).matches()
          && module.filter(found -> inputs(found).contains(name)).isEmpty()) {
        metamodel(model).ifPresent(found -> metamodels.put(name, found));
      } else if (!META_METAMODEL.matcher(given).matches()) {
        reads.add(model);
      }
    }
    List<Handle> writes = Lists.map(task.children("outmodel"), output -> make(output, scope));
    for (Handle model : Lists.concat(reads, writes)) {
      metamodel(model(model.metamodel(), scope))
          .ifPresent(found -> metamodels.putIfAbsent(model.metamodel(), found));
    }
    List<String> layers = paths(task, "superimpose", scope);
    module.ifPresent(
        found ->
            launches.add(
                new Launch(
                    file,
                    found,
                    metamodels,
                    Launch.sources(paths(task, "library", scope), base),
                    reads.stream()
                        .flatMap(model -> NearbyFiles.inWorkspace(model.place(), base).stream())
                        .toList(),
                    Lists.map(reads, Handle::id),
                    Lists.map(writes, Handle::id),
                    linksModels(task, scope),
                    Launch.sources(layers, base),
                    Lists.filter(layers, path -> Launch.source(path, base).isEmpty()))));
  }

  /** The first model of a name has the id by which an earlier target may have asked for it. */
  private Handle make(XmlElement output, AntScope scope) {
    String name = scope.get(output, "model");
    String id = file + " " + name + (models.containsKey(name) ? " " + tasks : "");
    Handle made = new Handle(id, scope.get(output, "metamodel"), "");
    models.put(name, made);
    return made;
  }

  private static boolean linksModels(XmlElement task, AntScope scope) {
    return scope.get(task, "allowintermodelreferences").equals("true")
        || task.children("option").stream()
            .anyMatch(
                option ->
                    scope.get(option, "name").equals("allowInterModelReferences")
                        && scope.get(option, "value").equals("true"));
  }

  private static List<String> paths(XmlElement task, String child, AntScope scope) {
    return Lists.map(task.children(child), each -> scope.get(each, "path"));
  }

  private List<String> inputs(Path module) {
    return inputNames.computeIfAbsent(
        module,
        key -> {
          try {
            return Lists.map(
                AtlFiles.read(key, StandardCharsets.ISO_8859_1).inputs(),
                input -> input.name().text());
          } catch (BadInputException unreadable) {
            // Setting the module up will say why.
            return List.of();
          }
        });
  }

  private Optional<Path> metamodel(Handle model) {
    return model.place().isEmpty()
        ? Optional.empty()
        : metamodelFiles.computeIfAbsent(model.place(), place -> Launch.metamodel(place, base));
  }
}
