package org.tracts.junit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.collect.Lists;
import org.tracts.model.XmiLiterals;

/**
 * A tract in code, for {@link TractTests#of(TractBuilder)}. What is not set has the default of a
 * tract file. An instance is immutable, so each setting returns a new one.
 *
 * <pre>
 * TractBuilder.from(Town.class)
 *     .to(PersonsPackage.eINSTANCE)
 *     .objects(5, 50)
 *     .contract("context Town inv allThere: Member.allInstances()-&gt;size() = Person.allInstances()-&gt;size()")
 * </pre>
 */
public final class TractBuilder {
  private final CodeTract tract;

  private TractBuilder(CodeTract tract) {
    this.tract = tract;
  }

  /** A tract whose sources are models of this package, which may be generated or dynamic. */
  public static TractBuilder from(EPackage source) {
    return new TractBuilder(CodeTract.of(List.of(source)));
  }

  /** A tract whose sources each have one root, of this class. */
  public static TractBuilder from(EClass root) {
    return new TractBuilder(CodeTract.of(List.of(root.getEPackage())).rootedIn(root));
  }

  /** The same for the root's generated class. */
  public static TractBuilder from(Class<? extends EObject> root) {
    return from(EmfPackages.classOf(root));
  }

  /** The targets are models of this package. */
  public TractBuilder to(EPackage target) {
    return new TractBuilder(tract.to(target));
  }

  /** Names the folder of results, in place of the test's class and method. */
  public TractBuilder named(String name) {
    return set(name, "name");
  }

  /** Bounds the objects in a source. */
  public TractBuilder objects(int min, int max) {
    return set(min + ".." + max, "scope", "total");
  }

  /** Bounds the direct instances of a class or, if it is abstract, those of its subclasses. */
  public TractBuilder objects(EClass type, int min, int max) {
    return set(min + ".." + max, "scope", "objects", CodeTract.key(type));
  }

  /** The values of an attribute in the sources, which are equally likely. Null is one too. */
  public TractBuilder values(EAttribute attribute, Object... values) {
    List<String> literals =
        Stream.of(values)
            .map(
                value ->
                    value == null || value instanceof String
                        ? (String) value
                        : XmiLiterals.write(attribute.getEAttributeType(), value))
            .toList();
    return set(CodeTract.array(literals), "scope", "values", name(attribute));
  }

  /** These references form no cycle in a source. */
  public TractBuilder acyclic(EReference... references) {
    List<String> names = new ArrayList<>();
    tract.settings().at("/scope/acyclic").forEach(earlier -> names.add(earlier.asText()));
    List<String> added = Stream.of(references).map(TractBuilder::name).toList();
    return set(CodeTract.array(Lists.union(names, added)), "scope", "acyclic");
  }

  /** Adds a classifying term in OCL, towards whose values the draws are steered. */
  public TractBuilder term(String name, String ocl) {
    if (tract.settings().path("terms").has(name)) {
      throw new IllegalArgumentException("two terms are called '" + name + "'");
    }
    return set(ocl, "terms", name);
  }

  /** Adds OCL invariants that every source is to keep, as {@code context C inv name: ...}. */
  public TractBuilder assume(String ocl) {
    return new TractBuilder(tract.assuming(ocl));
  }

  /** Adds OCL invariants on the target, or on the source and the target together. */
  public TractBuilder contract(String ocl) {
    return new TractBuilder(tract.promising(ocl));
  }

  CodeTract tract() {
    return tract;
  }

  private TractBuilder set(String value, String... keys) {
    return set(TextNode.valueOf(value), keys);
  }

  private TractBuilder set(JsonNode value, String... keys) {
    return new TractBuilder(tract.with(List.of(keys), value));
  }

  private static String name(EStructuralFeature feature) {
    return CodeTract.key(feature.getEContainingClass()) + "." + feature.getName();
  }
}
