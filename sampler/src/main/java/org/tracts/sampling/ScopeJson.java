package org.tracts.sampling;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.scope.ClassFeature;
import org.tracts.scope.Scope;
import org.tracts.tract.Fingerprint;
import org.tracts.tract.Tract;

/** A scope as {@code suite.json} shows it, under the keys that a tract would use. */
public final class ScopeJson {
  /** What the OCL compares each attribute with. */
  static final String COMPARED = "compared";

  /** The digest of that OCL. */
  static final String OCL = "ocl";

  /** The digest of the examples that were learnt from. */
  public static final String EXAMPLES = "examples";

  /** The digest of the source's metamodel and invariants. */
  public static final String SOURCE = "source";

  private ScopeJson() {}

  /** That of a tract, with the digest of its source side. */
  public static JsonNode of(Tract tract) {
    return of(tract.scope()).put(SOURCE, Fingerprint.ofSource(tract));
  }

  /** The part of a stored scope that decides the draws, and that every release has stored alike. */
  public static String bounds(JsonNode scope) {
    return scope instanceof ObjectNode keys
        ? keys.deepCopy().remove(List.of(COMPARED, OCL, SOURCE)).toString()
        : "";
  }

  public static ObjectNode of(Scope scope) {
    Metamodel metamodel = scope.metamodel();
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    ObjectNode objects = json.putObject("objects");
    scope
        .classes()
        .forEach(type -> objects.put(metamodel.name(type), scope.objects(type).toString()));
    scope
        .declared()
        .objects()
        .forEach((type, range) -> objects.put(metamodel.name(type), range.toString()));
    json.put("total", scope.total().toString());
    ObjectNode roots = json.putObject("roots");
    scope
        .roots()
        .forEach(
            bound ->
                roots.put(
                    bound.classes().stream()
                        .map(metamodel::name)
                        .collect(Collectors.joining(" + ")),
                    bound.range().toString()));
    ObjectNode values = json.putObject("values");
    ObjectNode compared = JsonNodeFactory.instance.objectNode();
    attributes(scope)
        .forEach(
            (key, member) -> {
              EAttribute attribute = (EAttribute) member.feature();
              scope.values(member.type(), attribute).describe().forEach(values.putObject(key)::put);
              List<String> others = scope.comparedWith(attribute);
              if (!others.isEmpty() && scope.followsOcl(member.type(), attribute)) {
                others.forEach(compared.putArray(key)::add);
              }
            });
    ObjectNode links = json.putObject("links");
    for (EClass type : scope.classes()) {
      for (EStructuralFeature feature : Features.stored(type)) {
        if (!scope.links(type, feature).equals(scope.multiplicity(type, feature))) {
          links.put(
              scope.linksKey(type, feature).substring("scope.links.".length()),
              scope.links(type, feature).toString());
        }
      }
    }
    json.putArray("acyclic")
        .addAll(
            scope.acyclic().stream().map(member -> json.textNode(member.name(metamodel))).toList());
    if (!scope.declared().shares().isEmpty()) {
      ObjectNode shares = json.putObject("shares");
      scope.declared().shares().forEach((type, share) -> shares.put(metamodel.name(type), share));
    }
    scope.declared().given().ifPresent(given -> json.put("given", given.digest()));
    if (!scope.examples().isEmpty()) {
      json.put(EXAMPLES, scope.examples().digest());
    }
    json.set(COMPARED, compared);
    json.put(OCL, scope.oclDigest());
    return json;
  }

  /** Every later release stores the digest of the OCL. */
  public static boolean isOfFirstRelease(JsonNode scope) {
    return !scope.has(OCL);
  }

  /** By the key of its values, each attribute on the first class that has it. */
  static Map<String, ClassFeature> attributes(Scope scope) {
    Map<String, ClassFeature> found = new LinkedHashMap<>();
    for (EClass type : scope.classes()) {
      for (EStructuralFeature feature : Features.stored(type)) {
        if (feature instanceof EAttribute attribute) {
          found.putIfAbsent(
              scope
                  .valuesKey(type, attribute)
                  .map(given -> given.substring("scope.values.".length()))
                  .orElse(ClassFeature.of(feature).name(scope.metamodel())),
              new ClassFeature(type, attribute));
        }
      }
    }
    return found;
  }
}
