package org.tracts.machines;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** Writes UML files for tests. A name is also its element's id, in hexadecimal. */
public final class Uml {
  private Uml() {}

  public static String element(String tag, String attributes, String... children) {
    return "<" + tag + " " + attributes + ">\n" + String.join("", children) + "</" + tag + ">\n";
  }

  public static String id(String name) {
    return "_" + HexFormat.of().formatHex(name.getBytes(StandardCharsets.UTF_8));
  }

  private static String escaped(String text) {
    return StringEscapeUtils.escapeXml10(text).replace("\n", "&#10;");
  }

  private static String named(String type, String name) {
    return "xmi:type='uml:%s' xmi:id='%s' name='%s'".formatted(type, id(name), escaped(name));
  }

  /** A body that starts with "java:" is in that language. */
  private static String opaque(String tag, String type, String body) {
    return "<%s xmi:type='uml:%s'><language>%s</language><body>%s</body></%1$s>\n"
        .formatted(
            tag,
            type,
            body.startsWith("java:") ? "Java" : "OCL",
            escaped(body.replaceFirst("^java:", "")));
  }

  /** The feature is guard, stateInvariant, precondition, postcondition or ownedRule. */
  public static String rule(String feature, String body) {
    String specification = opaque("specification", "OpaqueExpression", body);
    if (feature.equals("ownedRule")) {
      return element(feature, "", specification);
    }
    String id = "_" + UUID.randomUUID();
    return element("ownedRule", "xmi:id='" + id + "'", specification)
        + "<"
        + feature
        + " xmi:idref='"
        + id
        + "'/>\n";
  }

  public static String guard(String body) {
    return rule("guard", body);
  }

  public static String invariant(String body) {
    return rule("stateInvariant", body);
  }

  /** The feature is effect, entry or exit. */
  public static String does(String feature, String postcondition) {
    return opaque(feature, "OpaqueBehavior", postcondition);
  }

  public static String on(String event) {
    return "<trigger event='" + id("on " + event) + "'/>\n";
  }

  public static String state(String name, String... parts) {
    return element("subvertex", named("State", name), parts);
  }

  public static String submachineState(String name, String machine, String... parts) {
    return element("subvertex", named("State", name) + " submachine='" + id(machine) + "'", parts);
  }

  public static String reference(String name, String feature, String point) {
    return element(
        "connection",
        named("ConnectionPointReference", name) + " " + feature + "='" + id(point) + "'");
  }

  public static String finalState(String name) {
    return element("subvertex", named("FinalState", name));
  }

  public static String pseudo(String kind, String name) {
    return element(
        kind.endsWith("Point") ? "connectionPoint" : "subvertex",
        named("Pseudostate", name) + " kind='" + kind + "'");
  }

  public static String go(String source, String target, String... parts) {
    return transition("external", source, target, parts);
  }

  public static String transition(String kind, String source, String target, String... parts) {
    return element(
        "transition",
        "kind='%s' source='%s' target='%s'".formatted(kind, id(source), id(target)),
        parts);
  }

  /** A region that starts in the named vertex. */
  public static String region(String first, String... parts) {
    return element(
        "region",
        "",
        pseudo("initial", "to " + first),
        go("to " + first, first),
        String.join("", parts));
  }

  public static String machine(String name, String... parts) {
    return element("ownedBehavior", named("StateMachine", name), parts);
  }

  /** The tag is ownedAttribute or ownedParameter; a parameter named result is the returned one. */
  public static String typed(String tag, String name, String type, String... parts) {
    String href =
        type.matches("Integer|Real|Boolean|String")
            ? "pathmap://UML_LIBRARIES/UMLPrimitiveTypes.library.uml#" + type
            : "";
    return element(
        tag,
        "name='"
            + escaped(name)
            + "'"
            + (name.equals("result") ? " direction='return'" : "")
            + (href.isEmpty() ? " type='" + id(type) + "'" : ""),
        href.isEmpty() ? "" : "<type xmi:type='uml:PrimitiveType' href='" + href + "'/>\n",
        String.join("", parts));
  }

  public static String attribute(String name, String type) {
    return typed("ownedAttribute", name, type);
  }

  public static String attribute(String name, String type, String initial) {
    return typed("ownedAttribute", name, type, opaque("defaultValue", "OpaqueExpression", initial));
  }

  public static String operation(String name, String... parts) {
    return element("ownedOperation", named("Operation", name), parts);
  }

  public static String call(String operation) {
    return element(
        "packagedElement",
        named("CallEvent", "on " + operation) + " operation='" + id(operation) + "'");
  }

  public static String signal(String name, String... attributes) {
    return element("packagedElement", named("Signal", name), attributes)
        + element(
            "packagedElement", named("SignalEvent", "on " + name) + " signal='" + id(name) + "'");
  }

  public static String signals(String names) {
    return Stream.of(names.split(" ")).map(Uml::signal).collect(Collectors.joining());
  }

  public static String change(String name, String condition) {
    return element(
        "packagedElement",
        named("ChangeEvent", "on " + name),
        opaque("changeExpression", "OpaqueExpression", condition));
  }

  public static String enumeration(String name, String... literals) {
    return element(
        "packagedElement",
        named("Enumeration", name),
        Stream.of(literals)
            .map(literal -> element("ownedLiteral", "name='" + escaped(literal) + "'"))
            .toArray(String[]::new));
  }

  /** A file with {@code packaged} elements, and one class with the members. */
  public static String model(String packaged, String... members) {
    return element(
        "uml:Model",
        "xmi:version='20131001' xmlns:xmi='http://www.omg.org/spec/XMI/20131001' xmlns:uml='http://www.eclipse.org/uml2/5.0.0/UML'",
        element("packagedElement", named("Class", "Owner"), members),
        packaged);
  }

  /** The kind is Set, OrderedSet, Bag or Sequence. */
  public static String many(String name, String kind, String type, String... initial) {
    String upper =
        "<lowerValue xmi:type='uml:LiteralInteger'/><upperValue xmi:type='uml:LiteralUnlimitedNatural' value='*'/>";
    String value =
        initial.length == 0 ? "" : opaque("defaultValue", "OpaqueExpression", initial[0]);
    return typed("ownedAttribute", name, type, upper, value)
        .replaceFirst(
            "name=",
            "isOrdered='%s' isUnique='%s' name="
                .formatted(kind.matches("OrderedSet|Sequence"), kind.endsWith("Set")));
  }

  public static String derived(String name, String type, String derivation) {
    return attribute(name, type, derivation).replaceFirst("name=", "isDerived='true' name=");
  }

  public static String query(String name, String type, String... parts) {
    return operation(name, typed("ownedParameter", "result", type), String.join("", parts))
        .replaceFirst("name=", "isQuery='true' name=");
  }
}
