package org.tracts.io;

import java.util.List;
import java.util.Map;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.eclipse.emf.ecore.xmi.impl.XMLParserPoolImpl;
import org.tracts.input.Limit;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;

/**
 * The JDK's XML parser, without external entities, and with every limit set: the defaults differ
 * between JDKs, and a verdict must not.
 */
final class XmlParsers extends XMLParserPoolImpl {
  static final XmlParsers POOL = new XmlParsers();

  private static final List<String> OFF =
      List.of(
          "http://xml.org/sax/features/external-general-entities",
          "http://xml.org/sax/features/external-parameter-entities",
          "http://apache.org/xml/features/nonvalidating/load-external-dtd");

  /**
   * @param code starts the parser's message, in every language
   */
  private record Setting(String property, String code, Limit limit) {}

  private static final List<Setting> LIMITS =
      List.of(
          new Setting("entityExpansionLimit", "JAXP00010001", Limit.XML_EXPANSIONS),
          new Setting("elementAttributeLimit", "JAXP00010002", Limit.XML_ATTRIBUTES),
          new Setting("maxGeneralEntitySizeLimit", "JAXP00010003", Limit.XML_ENTITY_TEXT),
          new Setting("maxParameterEntitySizeLimit", "JAXP00010003", Limit.XML_ENTITY_TEXT),
          new Setting("totalEntitySizeLimit", "JAXP00010004", Limit.XML_ENTITY_TEXT),
          new Setting("maxXMLNameLimit", "JAXP00010005", Limit.XML_NAME),
          new Setting("maxElementDepth", "JAXP00010006", Limit.XML_DEPTH),
          new Setting("entityReplacementLimit", "JAXP00010007", Limit.XML_ENTITY_NODES));

  private XmlParsers() {}

  @Override
  protected SAXParser makeParser(Map<String, Boolean> features, Map<String, ?> properties)
      throws ParserConfigurationException, SAXException {
    // Another parser on a user's class path would not know these properties.
    SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
    factory.setNamespaceAware(true);
    for (String feature : OFF) {
      factory.setFeature(feature, false);
    }
    SAXParser parser = factory.newSAXParser();
    for (Setting setting : LIMITS) {
      parser.setProperty("jdk.xml." + setting.property(), String.valueOf(setting.limit().max()));
    }
    return parser;
  }

  /** What is wrong with the file, for its author. */
  static String reason(SAXParseException failure) {
    return LIMITS.stream()
        .filter(setting -> String.valueOf(failure.getMessage()).startsWith(setting.code()))
        .map(setting -> setting.limit().exceeded())
        .findFirst()
        .orElse("not well-formed XML: " + failure.getMessage());
  }
}
