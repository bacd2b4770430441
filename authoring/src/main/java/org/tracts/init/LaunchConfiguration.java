package org.tracts.init;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.io.XmlElement;

/** Reads the {@code .launch} file in which Eclipse keeps a run of an ATL module. */
final class LaunchConfiguration {
  private final XmlElement root;

  private LaunchConfiguration(XmlElement root) {
    this.root = root;
  }

  /** Empty if it runs no ATL module that is there. */
  static Optional<Launch> read(Path file) {
    LaunchConfiguration settings = new LaunchConfiguration(XmlElement.read(file));
    return Launch.source(settings.value("ATL File Name"), file)
        .map(module -> settings.launch(file, module));
  }

  private Launch launch(Path file, Path module) {
    Map<String, String> paths = map("Path");
    Map<String, Path> metamodels = new LinkedHashMap<>();
    for (String name : Lists.union(map("Input").values(), map("Output").values())) {
      Launch.metamodel(paths.getOrDefault(name, ""), file)
          .ifPresent(found -> metamodels.put(name, found));
    }
    List<String> reads = Lists.map(map("Input").keySet(), name -> paths.getOrDefault(name, name));
    List<String> layers = entries("Superimpose").map(entry -> entry.get("value")).toList();
    return new Launch(
        file,
        module,
        metamodels,
        Launch.sources(map("Libs").values(), file),
        reads.stream().flatMap(path -> NearbyFiles.inWorkspace(path, file).stream()).toList(),
        reads,
        Lists.map(map("Output").keySet(), name -> paths.getOrDefault(name, file + " " + name)),
        value("AllowInterModelReferences").equals("true")
            || "true".equals(map("Options").get("allowInterModelReferences")),
        Launch.sources(layers, file),
        Lists.filter(layers, path -> Launch.source(path, file).isEmpty()));
  }

  private Stream<XmlElement> attribute(String key) {
    return root.children().stream().filter(child -> child.get("key").equals(key));
  }

  private String value(String key) {
    return attribute(key).map(found -> found.get("value")).findFirst().orElse("");
  }

  private Stream<XmlElement> entries(String key) {
    return attribute(key).flatMap(found -> found.children().stream());
  }

  private Map<String, String> map(String key) {
    Map<String, String> map = new LinkedHashMap<>();
    entries(key).forEach(entry -> map.put(entry.get("key"), entry.get("value")));
    return map;
  }
}
