package org.tracts.input;

import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A value in a YAML file, with its place. Scalars stay text until their key says what they are. */
public sealed interface Setting {
  Position position();

  /** A scalar; its text is null for YAML's null. {@code start} is its offset in the file. */
  record Scalar(TextFile file, int start, String text) implements Setting {
    @Override
    public Position position() {
      return file.position(start);
    }
  }

  record Items(Position position, List<Setting> items) implements Setting {}

  record Entry(Scalar key, Setting value) {}

  record Mapping(Position position, Map<String, Entry> entries) implements Setting {
    public Optional<Setting> get(String key) {
      return Optional.ofNullable(entries.get(key))
          .map(Entry::value)
          .filter(value -> !value.isNull());
    }

    /** The map under a key, which is empty if the key is missing. */
    public Mapping child(String key) {
      return get(key).map(Setting::mapping).orElse(new Mapping(position, Map.of()));
    }

    /** The distinct files under a key, which must exist. */
    public List<Path> files(String key) {
      return get(key).stream()
          .flatMap(list -> list.list().stream())
          .map(Setting::existing)
          .distinct()
          .toList();
    }

    /** The entries that are not null, in file order. */
    public List<Entry> all() {
      return entries.values().stream().filter(entry -> !entry.value().isNull()).toList();
    }

    /** This map less some keys. */
    public Mapping without(String... keys) {
      Map<String, Entry> others = new LinkedHashMap<>(entries);
      others.keySet().removeAll(List.of(keys));
      return new Mapping(position, others);
    }

    /** This map, once it is known to have no other keys than these. */
    public Mapping only(String... keys) {
      List<String> known = List.of(keys);
      entries.forEach(
          (key, entry) -> {
            if (!known.contains(key)) {
              throw entry
                  .key()
                  .error("unknown key '" + key + "'" + Spelling.nearestOrAll(key, known));
            }
          });
      return this;
    }
  }

  default BadInputException error(String message) {
    return new BadInputException(position(), message);
  }

  default boolean isNull() {
    return this instanceof Scalar scalar && scalar.text() == null;
  }

  default Mapping mapping() {
    if (this instanceof Mapping mapping) {
      return mapping;
    }
    throw error("expected a map of 'key: value' here, with a space after each colon");
  }

  default String string() {
    if (this instanceof Scalar scalar && scalar.text() != null) {
      return scalar.text();
    }
    throw error("expected a single value here");
  }

  /** The items of a list; a single value counts as a list of one. */
  default List<Setting> list() {
    return this instanceof Items list ? list.items() : List.of(this);
  }

  /** A path relative to the file that holds this setting, with either kind of slash. */
  default Path path() {
    try {
      return position().file().resolveSibling(string().replace('\\', '/')).normalize();
    } catch (InvalidPathException e) {
      throw error("not a file name: " + e.getReason());
    }
  }

  /** A {@link #path} that must exist. */
  default Path existing() {
    Path path = path();
    if (Files.exists(path)) {
      return path;
    }
    String[] siblings = path.toAbsolutePath().getParent().toFile().list();
    String hint =
        Spelling.nearest(
            path.getFileName().toString(),
            siblings == null ? List.of() : Stream.of(siblings).sorted().toList());
    throw error("no such file: " + Position.shown(path) + hint);
  }

  default boolean bool() {
    if (!string().matches("(?i)true|false")) {
      throw error("expected true or false, not '" + string() + "'");
    }
    return string().equalsIgnoreCase("true");
  }

  /** A program and its arguments. {@code example} is for the error. */
  default List<String> command(String example) {
    if (!(this instanceof Items) || list().isEmpty()) {
      throw error("no shell reads this, so list the program and each argument, as in " + example);
    }
    for (Setting item : list()) {
      if (item instanceof Mapping) {
        throw item.error(
            "YAML reads this as a map; put it in quotes, as in "
                + example.replaceFirst("^[^']*('[^']*').*", "$1"));
      }
      if (item.string().indexOf(0) >= 0) {
        throw item.error("an argument cannot hold a NUL character");
      }
    }
    return list().stream().map(Setting::string).toList();
  }

  default BigDecimal number() {
    String text = string();
    if (!text.matches("[+-]?(\\d{1,30}\\.?\\d{0,30}|\\.\\d{1,30})([eE][+-]?\\d{1,2})?")) {
      throw error("expected a number such as 0.25, not '" + text + "'");
    }
    return new BigDecimal(text);
  }
}
