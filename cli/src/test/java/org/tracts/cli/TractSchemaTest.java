package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SchemaId;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SpecVersion;
import com.networknt.schema.ValidationMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.CoreSchema;
import org.tracts.input.BadInputException;
import org.tracts.tract.Engine;
import org.tracts.tract.TractReader;

/** Holds the JSON Schema of tract files against the reader. */
final class TractSchemaTest {
  private static final Path FILE =
      Path.of("../tracts/src/main/resources/org/tracts/tract/tract.schema.json");
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final JsonNode TREE = Failable.get(() -> JSON.readTree(FILE.toFile()));
  private static final JsonSchemaFactory DRAFT_7 =
      JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7);
  private static final JsonSchema SCHEMA = DRAFT_7.getSchema(TREE);

  /** What the reader and the schema are asked about in place of a key. */
  private static final String KEY = "QQQQQQQQ";

  /** A place for each map with fixed keys. A new such map needs a line here. */
  private static final List<String> PLACES =
      List.of(
          KEY,
          "source: {metamodel: A.emf, " + KEY + "}",
          "target: {metamodel: A.emf, " + KEY + "}",
          "target: {text: true, accepted-by: {a: { " + KEY + "}}}",
          "scope: {" + KEY + "}",
          "terms: {t: {ocl: 'true', " + KEY + "}}",
          "weights: {" + KEY + "}",
          "transformation: {" + KEY + "}",
          "reference: {" + KEY + "}",
          "inverse: {" + KEY + "}",
          "transformation: {chain: [{" + KEY + "}]}",
          "transformation: {java: A, coverage: {" + KEY + "}}",
          "transformation: {etl: A.emf, models: {" + KEY + "}}");

  @TempDir private static Path folder;

  @BeforeAll
  static void writeMetamodel() throws IOException {
    Files.writeString(folder.resolve("A.emf"), "package a; class A { attr int[1] n; ref A next; }");
  }

  /** The lines with whatever else a tract needs. */
  private static String tract(String lines) {
    return Stream.of("source", "target")
            .filter(side -> !lines.startsWith(side + ":"))
            .map(side -> side + ": {metamodel: A.emf}\n")
            .collect(Collectors.joining())
        + lines;
  }

  private static void read(String yaml) throws IOException {
    TractReader.read(Files.writeString(Files.createTempFile(folder, "t", ".yaml"), yaml));
  }

  private static Set<ValidationMessage> faults(String yaml) {
    Load load = new Load(LoadSettings.builder().setSchema(new CoreSchema()).build());
    return SCHEMA.validate(JSON.<JsonNode>valueToTree(load.loadFromString(yaml)));
  }

  private static String with(String place, String key) {

    // A key that the place has already is tried as it stands.
    boolean given = place.matches("(?s).*[{ ]" + key + ": [^{}]*" + KEY + ".*");
    return tract(place.replace(KEY, given ? "" : key + ": null"));
  }

  private static Stream<Map.Entry<String, JsonNode>> properties(JsonNode node) {
    List<Map.Entry<String, JsonNode>> all = new ArrayList<>(node.path("properties").properties());
    node.forEach(child -> properties(child).forEach(all::add));
    return all.stream();
  }

  /** The reader lists its keys when it meets one that is like none of them. */
  private static Set<String> keysOfReader(String place) {
    String message =
        catchThrowableOfType(BadInputException.class, () -> read(with(place, KEY))).getMessage();
    assertThat(message).contains("unknown key '" + KEY + "'; expected one of: ");
    Set<String> keys =
        new TreeSet<>(
            List.of(message.replaceFirst(".*one of: ([^(]*).*", "$1").strip().split(", ")));
    if (place.equals(KEY)) {
      // It is read before the others, which a newer format may change.
      keys.add("format");
    }
    return keys;
  }

  /** Those that are neither unknown there, nor ruled out by one of these keywords. */
  private static Set<String> keysOfSchema(String place, String... keywords) {
    Set<String> keys = new TreeSet<>();
    properties(TREE).map(Map.Entry::getKey).forEach(keys::add);
    keys.add(KEY);
    keys.removeIf(
        key ->
            faults(with(place, key)).stream()
                .map(fault -> fault.getSchemaLocation().toString())
                .anyMatch(
                    at ->
                        at.endsWith("/additionalProperties")
                            || at.matches(".*/properties/" + key + "(/false)?")
                            || Stream.of(keywords).anyMatch(at::contains)));
    return keys;
  }

  static List<String> places() {
    return PLACES;
  }

  @ParameterizedTest
  @MethodSource("places")
  void bothKnowTheSameKeys(String place) {
    assertThat(keysOfSchema(place)).isEqualTo(keysOfReader(place));
  }

  @Test
  void everyMapWithFixedKeysIsAmongThePlaces() {
    Set<String> reached =
        PLACES.stream()
            .flatMap(place -> faults(with(place, KEY)).stream())
            .filter(fault -> fault.getType().equals("additionalProperties"))
            .map(fault -> fault.getSchemaLocation().toString())
            .collect(Collectors.toSet());

    assertThat(TREE.findValues("additionalProperties"))
        .filteredOn(JsonNode::isBoolean)
        .hasSameSizeAs(reached);
  }

  @Test
  void eachEngineHasItsOwnKeysAndNoOthers() {
    List<Engine> engines =
        ServiceLoader.load(Engine.class).stream().map(ServiceLoader.Provider::get).toList();

    assertThat(engines).isNotEmpty();
    for (Engine engine : engines) {
      String place = "transformation: {" + engine.keys().get(0) + ": null, " + KEY + "}";
      Set<String> expected = new TreeSet<>(engine.keys());
      expected.add("timeout");
      assertThat(keysOfSchema(place, "/dependencies", "/oneOf")).as(place).isEqualTo(expected);
    }
  }

  @Test
  void itIsASchemaThatDescribesEveryKey() {
    assertThat(DRAFT_7.getSchema(SchemaLocation.of(SchemaId.V7)).validate(TREE)).isEmpty();
    assertThat(properties(TREE))
        .filteredOn(key -> key.getValue().isObject())
        .filteredOn(key -> key.getValue().path("description").asText().isBlank())
        .isEmpty();
  }

  @Test
  void theTractsOfThisRepositoryAreValid() throws IOException {
    List<Path> tracts = new ArrayList<>();
    for (String root :
        List.of(
            "examples", "cli/src", "junit/src", "maven-plugin/src", "runner/src", "tracts/src")) {
      try (Stream<Path> files = Files.walk(Path.of("..", root))) {
        files.filter(file -> file.toString().endsWith("tract.yaml")).forEach(tracts::add);
      }
    }

    assertThat(tracts).hasSizeGreaterThan(20);
    for (Path file : tracts) {
      assertThat(faults(Files.readString(file))).as(file.toString()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name: 2020\nformat: 1\nsearch: '10'\nencoding: null\nreference: null",
        "scope: {objects: {A: 1..3, '*': 0}, roots: {A: 1..*}, total: 2, acyclic: A.next}",
        "scope: {values: {A.n: 1..3}, links: {A.next: 0..1}, shares: {A: 0.5}}",
        "scope: {values: {A.n: [1, 5..7, (others)]}}",
        "scope: {values: {A.n: {1: 0.7, 2: 3}}}",
        "scope: {values: {A.n: {any: 3}}}",
        "transformation: {chain: [{atl: A.emf, metamodel: A.emf, ignore: [A.n]}, {etl: A.emf}], timeout: 1}",
        "inverse: {atl: A.emf, ignore: [A, A.n]}\nreference: {ignore: A.next}\nproperties: [deterministic, idempotent]",
        "scope: {values: {A.n: [{pattern: '[1-5]'}]}}",
        "terms: {t: true, u: {ocl: '1', bins: [0, 1..], probabilities: {0: 0.2}}, v: null}",
        "transformation: &t {command: [cp, '{source}', 1], rejects: 3, timeout: 2.5}\nreference: *t",
        "reference: {<<: {http: 'http://localhost/t'}, rejects: [400], timeout: 1min}"
      })
  void bothAccept(String lines) throws IOException {
    read(tract(lines));
    assertThat(faults(tract(lines))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name: a/b",
        "format: 2",
        "search: -1",
        "search: 1.5",
        "search: many",
        "source: A.emf",
        "source: {metamodel: A.emf, ignore: [A]}",
        "source-target: {a: b}",
        "scope: {total: [1, 5]}",
        "scope: {objects: {A: 1-3}}",
        "scope: {shares: {A: 0}}",
        "scope: {values: {A.n: {1: often}}}",
        "terms: {t: {probability: 0.5}}",
        "terms: {t: {ocl: 'true', probability: 2}}",
        "transformation: A.emf",
        "transformation: {}",
        "transformation: {chain: []}",
        "transformation: {chain: [{atl: A.emf, timeout: 1}]}",
        "transformation: {atl: A.emf, ignore: [A]}",
        "inverse: {ignore: [A]}",
        "reference: {}",
        "properties: [fast]",
        "expected: [a, b]",
        "transformation: {etl: A.emf, java: B}",
        "transformation: {java: B, rejects: 3}",
        "transformation: {java: B, timeout: 0}",
        "transformation: {java: B, timeout: 1h}",
        "transformation: {atl: A.emf, inter-model-references: yes}",
        "transformation: {command: 'cp {source} {target}'}",
        "transformation: {command: [cp, {source}, {target}]}",
        "transformation: {command: [cp]}",
        "transformation: {http: localhost}"
      })
  void bothRefuse(String lines) {
    assertThatThrownBy(() -> read(tract(lines))).isInstanceOf(BadInputException.class);
    assertThat(faults(tract(lines))).isNotEmpty();
  }

  @Test
  void initRefersToACopyThatMovesWithTheTract(@TempDir Path home) throws IOException {
    Path first = home.resolve("first");
    String metamodel = folder.resolve("A.emf").toString();
    Outcome.of("init", "--source", metamodel, "--target", metamodel, "--out", first.toString());
    Path tract = Files.move(first, home.resolve("second")).resolve("tract.yaml");

    String line = Files.readAllLines(tract).get(0);
    assertThat(line).startsWith("# yaml-language-server: $schema=");
    assertThat(tract.resolveSibling(StringUtils.substringAfter(line, "=")))
        .hasSameBinaryContentAs(FILE);
    assertThat(faults(Files.readString(tract))).isEmpty();
  }
}
