package org.tracts.io;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.xml.parsers.ParserConfigurationException;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.TextFile;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** An element of a plain XML file, such as a build script, without its text. */
public record XmlElement(String name, Map<String, String> attributes, List<XmlElement> children) {
  /**
   * Names are in lower case, as Ant tells no case apart.
   *
   * @throws BadInputException if the file is no XML
   */
  public static XmlElement read(Path file) {
    Deque<XmlElement> open = new ArrayDeque<>();
    open.push(new XmlElement("", Map.of(), new ArrayList<>()));
    DefaultHandler builder =
        new DefaultHandler() {
          @Override
          public void startElement(String uri, String local, String name, Attributes given) {
            Map<String, String> attributes = new HashMap<>();
            for (int i = 0; i < given.getLength(); i++) {
              attributes.put(given.getQName(i).toLowerCase(Locale.ROOT), given.getValue(i));
            }
            XmlElement element =
                new XmlElement(local.toLowerCase(Locale.ROOT), attributes, new ArrayList<>());
            open.peek().children.add(element);
            open.push(element);
          }

          @Override
          public void endElement(String uri, String local, String name) {
            open.pop();
          }
        };
    try {
      XmlParsers.POOL
          .makeParser(Map.of(), Map.of())
          .parse(new ByteArrayInputStream(TextFile.bytes(file, Limit.XML_BYTES)), builder);
    } catch (SAXParseException e) {
      throw new BadInputException(new Position(file, e.getLineNumber(), 0), XmlParsers.reason(e));
    } catch (SAXException | IOException | ParserConfigurationException e) {
      throw new BadInputException(Position.of(file), "cannot be read as XML: " + e);
    }
    return open.pop().children.get(0);
  }

  /** Empty if it has no such attribute. */
  public String get(String attribute) {
    return attributes.getOrDefault(attribute, "");
  }

  public List<XmlElement> children(String wanted) {
    return Lists.filter(children, child -> child.name.equals(wanted));
  }

  /** Those at any depth below it that have one of the names, in document order. */
  public List<XmlElement> descendants(String... names) {
    List<XmlElement> found = new ArrayList<>();
    Deque<XmlElement> pending = new ArrayDeque<>(children);
    while (!pending.isEmpty()) {
      XmlElement next = pending.pop();
      if (List.of(names).contains(next.name)) {
        found.add(next);
      }
      for (int i = next.children.size() - 1; i >= 0; i--) {
        pending.push(next.children.get(i));
      }
    }
    return found;
  }
}
