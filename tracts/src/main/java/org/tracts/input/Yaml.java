package org.tracts.input;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Reads a YAML file into settings. An alias shares its anchor's setting and is never expanded. */
public final class Yaml {
  private static final int MAX_MERGED_KEYS = 100_000;
  private static final String CORE_TAG = "tag:yaml.org,2002:";

  private final TextFile file;
  private final Iterator<Event> events;
  private final Map<Anchor, Setting> anchors = new HashMap<>();
  private int mergedKeys;

  private Yaml(TextFile file) {
    this.file = file;
    LoadSettings settings =
        LoadSettings.builder()
            .setCodePointLimit(Limit.TEXT_BYTES.max())
            .setBufferSize(file.text().length() + 2)
            .build();
    this.events = new Parse(settings).parseString(file.text()).iterator();
  }

  public static Setting read(Path path) {
    return read(TextFile.read(path, StandardCharsets.UTF_8, "save it as UTF-8"));
  }

  public static Setting read(TextFile file) {
    try {
      return new Yaml(file).document();
    } catch (MarkedYamlEngineException e) {
      throw new BadInputException(
          file.position(offset(file, e.getProblemMark())),
          "not valid YAML: "
              + e.getProblem()
              + (file.text().contains(":\u00a0")
                  ? "; a no-break space follows a colon"
                  : hint(e.getProblem())));
    } catch (ReaderException e) {
      throw new BadInputException(
          file.position(Math.max(0, file.text().indexOf(e.getCodePoint()))),
          String.format(
              "YAML does not allow the character U+%04X; save the file as UTF-8",
              e.getCodePoint()));
    } catch (YamlEngineException | IllegalArgumentException e) {
      throw new BadInputException(Position.of(file.path()), "not valid YAML: " + e.getMessage());
    }
  }

  private static String hint(String problem) {
    if (problem.contains("\\t")) {
      return "; indent with spaces, not tabs";
    }
    return problem.contains("mapping values") || problem.contains("expected ','")
        ? "; check the indentation, and put text that holds ': ' or ',' in double quotes"
        : "";
  }

  private Setting document() {
    events.next();
    if (events.next().getEventId() == Event.ID.StreamEnd) {
      throw new BadInputException(Position.of(file.path()), "the file is empty");
    }
    Setting root = node(events.next(), 0);
    events.next();
    while (events.next().getEventId() != Event.ID.StreamEnd) {
      Setting extra = node(events.next(), 0);
      if (!extra.isNull()) {
        throw extra.error("a second YAML document; a file holds one tract");
      }
      events.next();
    }
    return root;
  }

  private Setting node(Event event, int depth) {
    int start = offset(file, event.getStartMark());
    Position position = file.position(start);
    Limit.NESTING.check(depth, position);
    if (event instanceof AliasEvent alias) {
      return Optional.ofNullable(anchors.get(alias.getAlias()))
          .orElseThrow(
              () ->
                  new BadInputException(
                      position, "no anchor &" + alias.getAlias() + " stands before this"));
    }
    Setting setting;
    if (event instanceof ScalarEvent scalar) {
      String tag = tag(scalar.getTag(), position, "str", "int", "float", "bool", "null");
      boolean isNull =
          tag.isEmpty()
              ? scalar.isPlain() && scalar.getValue().matches("|~|null|Null|NULL")
              : tag.equals("null");
      setting = new Setting.Scalar(file, start, isNull ? null : scalar.getValue());
    } else if (event.getEventId() == Event.ID.SequenceStart) {
      tag(((CollectionStartEvent) event).getTag(), position, "seq");
      List<Setting> items = new ArrayList<>();
      for (Event next = events.next();
          next.getEventId() != Event.ID.SequenceEnd;
          next = events.next()) {
        items.add(node(next, depth + 1));
      }
      setting = new Setting.Items(position, List.copyOf(items));
    } else {
      tag(((CollectionStartEvent) event).getTag(), position, "map");
      setting = mapping(position, depth);
    }
    Setting named = setting;
    ((NodeEvent) event).getAnchor().ifPresent(anchor -> anchors.put(anchor, named));
    return setting;
  }

  /** The short name of one of these tags of YAML's own, or nothing. We know no other's meaning. */
  private static String tag(Optional<String> given, Position position, String... known) {
    String name = given.orElse(CORE_TAG).replace(CORE_TAG, "");
    if (given.isPresent() && !(given.get().startsWith(CORE_TAG) && List.of(known).contains(name))) {
      throw new BadInputException(
          position,
          "the YAML tag "
              + given.get().replace(CORE_TAG, "!!")
              + " has no meaning here; put text that starts with '!' in double quotes");
    }
    return name;
  }

  /** Of the keys that {@code <<} merges in, the map's own win, and then the earlier ones. */
  private Setting mapping(Position position, int depth) {
    Map<String, Setting.Entry> entries = new LinkedHashMap<>();
    Map<String, Setting.Entry> merged = new LinkedHashMap<>();
    for (Event next = events.next();
        next.getEventId() != Event.ID.MappingEnd;
        next = events.next()) {
      if (next instanceof ScalarEvent scalar
          && scalar.isPlain()
          && scalar.getValue().equals("<<")) {
        for (Setting other : node(events.next(), depth + 1).list()) {
          other.mapping().entries().forEach(merged::putIfAbsent);
          mergedKeys += other.mapping().entries().size();
          if (mergedKeys > MAX_MERGED_KEYS) {
            throw new BadInputException(position, "past the limit of 100,000 keys merged by '<<'");
          }
        }
        continue;
      }
      Setting key = node(next, depth + 1);
      String name = key.isNull() ? "null" : key.string();
      Setting.Entry earlier =
          entries.put(
              name, new Setting.Entry((Setting.Scalar) key, node(events.next(), depth + 1)));
      if (earlier != null) {
        throw key.error(
            "'" + name + "' is given twice, first on line " + earlier.key().position().line());
      }
    }
    merged.putAll(entries);
    return new Setting.Mapping(position, Collections.unmodifiableMap(merged));
  }

  private static int offset(TextFile file, Optional<Mark> mark) {
    return mark.map(m -> file.offset(new Position(file.path(), m.getLine() + 1, m.getColumn() + 1)))
        .orElse(0);
  }
}
