package org.tracts.junit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EPackage;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;

/**
 * A tract that was built in code. It is written out as files, so that it is checked like any other
 * and a worker can read it.
 *
 * @param settings the keys of its file other than those that name files; never changed
 */
record CodeTract(
    List<EPackage> source,
    Optional<EPackage> target,
    List<String> assumed,
    List<String> promised,
    ObjectNode settings) {
  private static final String FILE = "tract.yaml";

  static CodeTract of(List<EPackage> source) {
    return new CodeTract(
        source, Optional.empty(), List.of(), List.of(), JsonNodeFactory.instance.objectNode());
  }

  CodeTract to(EPackage made) {
    return new CodeTract(source, Optional.of(made), assumed, promised, settings);
  }

  CodeTract assuming(String ocl) {
    return new CodeTract(source, target, Lists.concat(assumed, List.of(ocl)), promised, settings);
  }

  CodeTract promising(String ocl) {
    return new CodeTract(source, target, assumed, Lists.concat(promised, List.of(ocl)), settings);
  }

  CodeTract with(List<String> keys, JsonNode value) {
    ObjectNode changed = settings.deepCopy();
    ObjectNode parent = changed;
    for (String key : keys.subList(0, keys.size() - 1)) {
      parent = parent.withObjectProperty(key);
    }
    parent.set(keys.get(keys.size() - 1), value);
    return new CodeTract(source, target, assumed, promised, changed);
  }

  /** The same with one root of this class, unless it has its roots already. */
  CodeTract rootedIn(EClass root) {
    return settings.path("scope").has("roots")
        ? this
        : with(List.of("scope", "roots", key(root)), IntNode.valueOf(1));
  }

  static String key(EClass type) {
    String key = type.getName();
    for (EPackage pack = type.getEPackage(); pack != null; pack = pack.getESuperPackage()) {
      key = pack.getName() + "::" + key;
    }
    return key;
  }

  /** Its own name, or else this one. */
  String name(String otherwise) {
    return settings.path("name").asText(otherwise);
  }

  /** The packages whose classes the test's code is to get. */
  List<EPackage> packages() {
    return EmfPackages.closure(Lists.concat(source, target.stream().toList()));
  }

  /** The text of each file, by its name. */
  Map<String, String> files(String name) {
    Map<String, String> files = new TreeMap<>();
    Map<EPackage, String> names = new HashMap<>();
    EmfPackages.files(packages())
        .forEach(
            (pack, file) -> {
              names.put(pack, file.getKey());
              files.put(file.getKey(), file.getValue());
            });
    // A built-in package goes by its namespace.
    Function<EPackage, String> named =
        pack -> names.getOrDefault(EmfPackages.root(pack), pack.getNsURI());
    ObjectNode keys = settings.deepCopy().put("name", name(name));
    ObjectNode from = keys.withObjectProperty("source");
    from.set("metamodel", array(Lists.map(source, named)));
    from.set("constraints", array(add("assumption", assumed, files)));
    target.ifPresent(pack -> keys.withObjectProperty("target").put("metamodel", named.apply(pack)));
    keys.set("source-target", array(add("contract", promised, files)));
    files.put(FILE, keys.toPrettyString());
    return files;
  }

  private static List<String> add(String stem, List<String> texts, Map<String, String> files) {
    List<String> names = Lists.tabulate(texts.size(), i -> stem + (i + 1) + ".ocl");
    IntStream.range(0, texts.size()).forEach(i -> files.put(names.get(i), texts.get(i)));
    return names;
  }

  static JsonNode array(List<String> texts) {
    ArrayNode array = JsonNodeFactory.instance.arrayNode();
    texts.forEach(array::add);
    return array;
  }

  /** Writes the {@link #files} into a folder, and gives the tract's. */
  static Path write(Map<String, String> files, Path folder) {
    try {
      Files.createDirectories(folder);
      for (Map.Entry<String, String> file : files.entrySet()) {
        Files.writeString(folder.resolve(file.getKey()), file.getValue());
      }
    } catch (IOException e) {
      throw new BadInputException(Position.of(folder), "the tract cannot be written here: " + e);
    }
    return folder.resolve(FILE);
  }
}
