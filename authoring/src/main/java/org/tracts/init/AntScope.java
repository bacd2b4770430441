package org.tracts.init;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.TextFile;
import org.tracts.input.Words;
import org.tracts.io.XmlElement;

/**
 * The names that hold at one point of an Ant script.
 *
 * @param properties the first definition of each holds
 * @param attributes those of the macro that is running
 * @param anywhere the properties of the whole script, for a target that counts on another one
 *     having been run by hand
 */
record AntScope(
    Map<String, String> properties, Map<String, String> attributes, Map<String, String> anywhere) {
  private static final Pattern NAME = Pattern.compile("([$@])\\{([^{}]*)}");
  private static final int MAX_NESTING = 10;
  private static final int MAX_LENGTH = 4_096;

  static AntScope of(XmlElement project) {
    Map<String, String> anywhere = new HashMap<>();
    for (XmlElement property : project.descendants("property")) {
      anywhere.putIfAbsent(property.get("name"), property.get("value") + property.get("location"));
    }
    return new AntScope(new HashMap<>(Map.of("basedir", ".")), Map.of(), anywhere);
  }

  /** For a target that is started or called. What it defines ends with it. */
  AntScope calling(List<XmlElement> parameters) {
    Map<String, String> own = new HashMap<>(properties);
    parameters.forEach(parameter -> own.put(get(parameter, "name"), value(parameter)));
    return new AntScope(own, Map.of(), anywhere);
  }

  /** For the tasks of a macro. What they define stays. */
  AntScope expanding(XmlElement macro, XmlElement use) {
    Map<String, String> given = new HashMap<>();
    for (XmlElement declared : macro.children("attribute")) {
      String name = declared.get("name").toLowerCase(Locale.ROOT);
      given.put(
          name, use.attributes().containsKey(name) ? get(use, name) : declared.get("default"));
    }
    return new AntScope(properties, given, anywhere);
  }

  /** {@code base} is a file in the folder from which paths lead. */
  void define(XmlElement property, Path base) {
    if (!property.get("name").isEmpty()) {
      properties.putIfAbsent(get(property, "name"), value(property));
    }
    for (Path file : NearbyFiles.inWorkspace(get(property, "file"), base).stream().toList()) {
      Properties read = new Properties();
      try {
        read.load(new ByteArrayInputStream(TextFile.bytes(file, Limit.TEXT_BYTES)));
      } catch (IOException | IllegalArgumentException e) {
        throw new BadInputException(Position.of(file), "cannot be read as properties: " + e);
      }
      read.stringPropertyNames()
          .forEach(key -> properties.putIfAbsent(key, read.getProperty(key).strip()));
    }
  }

  private String value(XmlElement definition) {
    return get(definition, "value") + get(definition, "location");
  }

  /** With the names put in, as far as they are known. */
  String get(XmlElement element, String attribute) {
    String text = cut(element.get(attribute));
    for (int i = 0; i < MAX_NESTING; i++) {
      text = cut(NAME.matcher(text).replaceAll(use -> Matcher.quoteReplacement(cut(lookUp(use)))));
    }
    return text;
  }

  private String lookUp(MatchResult use) {
    String name = use.group(2);
    return use.group(1).equals("@")
        ? attributes.getOrDefault(name.toLowerCase(Locale.ROOT), use.group())
        : properties.getOrDefault(name, anywhere.getOrDefault(name, use.group()));
  }

  private static String cut(String text) {
    return Words.cut(text, MAX_LENGTH);
  }
}
