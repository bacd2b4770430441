package org.tracts.init;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tracts.collect.Lists;
import org.tracts.engine.atl.AtlFiles;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.TextFile;
import org.tracts.io.XmlElement;

/** Reads the tasks of ATL and AM3 in an Ant script. It runs nothing. */
final class AntScript {
  private static final Pattern PROPERTY = Pattern.compile("\\$\\{([^{}]*)}");
  private static final int MAX_NESTING = 10;
  private static final int MAX_LENGTH = 4_096;

  private final Path file;
  private final XmlElement project;
  private final Map<String, String> properties = new HashMap<>();
  private final Map<String, XmlElement> loaded = new HashMap<>();

  /** A file in the folder from which the script's paths lead. */
  private final Path base;

  private AntScript(Path file, XmlElement project) {
    this.file = file;
    this.project = project;
    base =
        new File(new File(file.toFile().getParentFile(), project.get("basedir")), "build.xml")
            .toPath()
            .normalize();
    properties.put("basedir", ".");
    project.descendants("property").forEach(this::define);
    for (XmlElement load : project.descendants("am3.loadmodel", "atl.loadmodel")) {
      loaded.putIfAbsent(get(load, "name"), load);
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

  /** The tasks whose module is there, in the order of the text. */
  static List<Launch> read(Path file) {
    AntScript script = new AntScript(file, XmlElement.read(file));
    return script.project.descendants("am3.atl", "atl.launch").stream()
        .flatMap(
            task ->
                Launch.source(script.get(task, "path"), script.base)
                    .map(module -> script.launch(task, module))
                    .stream())
        .toList();
  }

  /** The first definition of a property holds. */
  private void define(XmlElement property) {
    if (!property.get("name").isEmpty()) {
      properties.putIfAbsent(
          property.get("name"), property.get("value") + property.get("location"));
    }
    for (Path more : NearbyFiles.inWorkspace(get(property, "file"), base).stream().toList()) {
      Properties read = new Properties();
      try {
        read.load(new ByteArrayInputStream(TextFile.bytes(more, Limit.TEXT_BYTES)));
      } catch (IOException | IllegalArgumentException e) {
        throw new BadInputException(Position.of(more), "cannot be read as properties: " + e);
      }
      read.stringPropertyNames()
          .forEach(key -> properties.putIfAbsent(key, read.getProperty(key).strip()));
    }
  }

  /** With the properties put in, as far as they are known. */
  private String get(XmlElement element, String attribute) {
    String text = element.get(attribute);
    for (int i = 0; i < MAX_NESTING && text.length() < MAX_LENGTH; i++) {
      text =
          PROPERTY
              .matcher(text)
              .replaceAll(
                  name ->
                      Matcher.quoteReplacement(
                          properties.getOrDefault(name.group(1), name.group())));
    }
    return text;
  }

  private Launch launch(XmlElement task, Path module) {
    Map<String, Path> metamodels = new LinkedHashMap<>();
    List<String> reads = new ArrayList<>();
    List<Path> inputs = new ArrayList<>();
    for (XmlElement input : task.children("inmodel")) {
      String model = get(input, "model");
      Optional<XmlElement> load = Optional.ofNullable(loaded.get(model));
      String kind = load.map(found -> get(found, "metamodel")).orElse("");
      // AM3 lists the metamodels among the inputs, and a model may be a metamodel too.
      if (kind.matches("MOF|%EMF|%MDR") && !isInput(module, get(input, "name"))) {
        metamodel(model).ifPresent(found -> metamodels.put(get(input, "name"), found));
      } else if (!model.matches("MOF|%EMF|%MDR")) {
        reads.add(file + " " + model);
        load.flatMap(found -> NearbyFiles.inWorkspace(get(found, "path"), base))
            .ifPresent(inputs::add);
        metamodel(kind).ifPresent(found -> metamodels.putIfAbsent(kind, found));
      }
    }
    for (XmlElement output : task.children("outmodel")) {
      String kind = get(output, "metamodel");
      metamodel(kind).ifPresent(found -> metamodels.putIfAbsent(kind, found));
    }
    List<String> layers = paths(task, "superimpose");
    return new Launch(
        file,
        module,
        metamodels,
        Launch.sources(paths(task, "library"), base),
        inputs,
        reads,
        Lists.map(task.children("outmodel"), output -> file + " " + get(output, "model")),
        get(task, "allowintermodelreferences").equals("true")
            || task.children("option").stream()
                .anyMatch(
                    option ->
                        get(option, "name").equals("allowInterModelReferences")
                            && get(option, "value").equals("true")),
        Launch.sources(layers, base),
        Lists.filter(layers, path -> Launch.source(path, base).isEmpty()));
  }

  private List<String> paths(XmlElement task, String child) {
    return Lists.map(task.children(child), each -> get(each, "path"));
  }

  private static boolean isInput(Path module, String name) {
    try {
      return AtlFiles.read(module, StandardCharsets.ISO_8859_1).inputs().stream()
          .anyMatch(input -> input.name().text().equals(name));
    } catch (BadInputException unreadable) {
      // Setting the module up will say why.
      return false;
    }
  }

  private Optional<Path> metamodel(String model) {
    return Optional.ofNullable(loaded.get(model))
        .flatMap(
            load ->
                Launch.metamodel(get(load, load.get("path").isEmpty() ? "nsuri" : "path"), base));
  }
}
