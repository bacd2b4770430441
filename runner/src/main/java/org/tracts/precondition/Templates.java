package org.tracts.precondition;

import static org.tracts.ocl.print.Formula.NULL;
import static org.tracts.ocl.print.Formula.SELF;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.collect.Lists;
import org.tracts.graph.Reachability;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;
import org.tracts.model.Submodel;
import org.tracts.ocl.print.Formula;
import org.tracts.ocl.print.Implication;
import org.tracts.precondition.Template.Kind;
import org.tracts.scope.Scope;

/** The invariants that people commonly leave unwritten, as Daikon has them for programs. */
public final class Templates {
  private static final int VALUES_LISTED = 6;
  private static final int KINDS_TESTED = 8;
  private static final int ANCESTORS_TESTED = 20;
  private static final Formula ZERO = Formula.integer(0);
  private static final Formula ONE = Formula.integer(1);

  private final Scope scope;
  private final Metamodel metamodel;
  private final Map<EClass, List<EObject>> inExamples;
  private final Map<EClass, List<Template>> byClass = new HashMap<>();
  private final Map<EClass, List<EClass>> wholes = new HashMap<>();

  /** {@code examples} lend their values, and show which attributes hold the names of others. */
  public Templates(Scope scope, List<Model> examples) {
    this.scope = scope;
    metamodel = scope.metamodel();
    inExamples =
        Lists.groupBy(
            examples.stream().flatMap(model -> model.objects().stream()).toList(), EObject::eClass);
  }

  /** Those about the classes that the model has, and about those that it lacks. */
  public List<Template> about(Model model) {
    Set<Template> all = new LinkedHashSet<>();
    model.objects().stream()
        .map(EObject::eClass)
        .distinct()
        .filter(metamodel::contains)
        .forEach(type -> all.addAll(byClass.computeIfAbsent(type, this::ofClass)));
    for (EObject root : model.roots().stream().limit(1).toList()) {
      for (EClass type : Lists.filter(scope.classes(), one -> model.instances(one).isEmpty())) {
        all.add(
            new Template(
                Kind.EXISTENCE,
                new Implication(root.eClass(), extent(type).arrow("notEmpty")),
                type));
      }
    }
    return List.copyOf(all);
  }

  private List<Template> ofClass(EClass type) {
    List<Template> all = new ArrayList<>();
    BiConsumer<Kind, Formula> whole =
        (kind, body) -> all.add(new Template(kind, new Implication(type, body), type));
    whole.accept(Kind.OTHER, extent(type).arrow("size").infix("=", ONE));
    ofContainer(type, whole);
    all.addAll(ofAncestors(type));
    all.addAll(ofEdges(type));
    for (EStructuralFeature feature : Features.stored(type)) {
      BiConsumer<Kind, Formula> own =
          (kind, body) -> all.add(new Template(kind, new Implication(type, body), feature));
      BiConsumer<Kind, Formula> declared =
          (kind, body) ->
              all.add(
                  new Template(
                      kind, new Implication(feature.getEContainingClass(), body), feature));
      if (metamodel.contains(feature.getEContainingClass())) {
        ofEntries(type, feature, declared);
        if (metamodel.classesOf(Submodel.declared(type)).size() > 1) {
          ofEntries(type, feature, own);
        }
        if (feature instanceof EReference link) {
          ofReference(type, link, declared);
        } else if (!feature.isMany()) {
          ofValue((EAttribute) feature, declared);
          ofIdentity(type, (EAttribute) feature, own, declared);
          ofExamples(type, (EAttribute) feature, own);
        }
      }
    }
    return all;
  }

  private void ofContainer(EClass type, BiConsumer<Kind, Formula> add) {
    Formula container = SELF.call("oclContainer");

    List<EClass> holders = new ArrayList<>();
    for (EClass whole : metamodel.classes()) {
      for (EReference link : whole.getEReferences()) {
        if (link.isContainment() && link.getEReferenceType().isSuperTypeOf(type)) {
          holders.add(whole);
        } else if (link.getEReferenceType() == Submodel.declared(type)
            && link.getEOpposite() == null) {
          Formula user = iterator(whole);
          Formula held = user.get(link.getName());
          Formula refers = link.isMany() ? held.arrow("includes", SELF) : held.infix("=", SELF);
          add.accept(Kind.OTHER, extent(whole).loop("exists", user, refers));
        }
      }
    }
    if (!holders.isEmpty()
        && scope.roots().stream().anyMatch(bound -> bound.classes().contains(type))) {
      both(container.infix("=", NULL), add);
    }
    for (EClass whole : holders.size() > 1 ? holders : List.<EClass>of()) {
      both(container.call("oclIsKindOf", type(whole)), add);
    }
  }

  /** That it lies within an object of some class, however deep. */
  private List<Template> ofAncestors(EClass type) {
    Formula up = Formula.variable("o");
    Formula ancestors = SELF.call("oclContainer").loop("closure", up, up.call("oclContainer"));
    return Reachability.from(wholes(type), part -> wholes(part).stream()).stream()
        .sorted(Comparator.comparing(metamodel::name))
        .limit(ANCESTORS_TESTED)
        .map(
            whole ->
                new Template(
                    Kind.ANCESTOR,
                    new Implication(
                        type, ancestors.loop("exists", up, up.call("oclIsKindOf", type(whole)))),
                    whole))
        .toList();
  }

  private List<EClass> wholes(EClass part) {
    return wholes.computeIfAbsent(
        part,
        key ->
            Lists.filter(
                scope.classes(),
                whole ->
                    whole.getEAllContainments().stream()
                        .anyMatch(link -> link.getEReferenceType().isSuperTypeOf(part))));
  }

  /** That objects which join two others, as associations do, form no cycle. */
  private List<Template> ofEdges(EClass type) {
    List<EReference> ends =
        Lists.filter(
            type.getEAllReferences(),
            link ->
                !link.isMany() && !link.isContainment() && Features.isStored(type, link)
                    || link.isContainer());
    List<Template> all = new ArrayList<>();
    Formula node = Formula.variable("n");
    Formula edge = Formula.variable("e");
    for (EReference from : ends) {
      for (EReference to : ends.subList(ends.indexOf(from) + 1, ends.size())) {
        EClass start = from.getEReferenceType();
        EClass end = to.getEReferenceType();
        if (start.isSuperTypeOf(end) || end.isSuperTypeOf(start)) {
          Formula next =
              extent(type)
                  .loop("select", edge, edge.get(from.getName()).infix("=", node))
                  .get(to.getName());
          Formula acyclic =
              SELF.get(to.getName())
                  .loop("closure", node, next)
                  .arrow("excludes", SELF.get(from.getName()));
          all.add(new Template(Kind.ACYCLIC, new Implication(type, acyclic), to));
        }
      }
    }
    return all;
  }

  private static void both(Formula test, BiConsumer<Kind, Formula> add) {
    add.accept(Kind.CASE, test);
    add.accept(Kind.CASE, test.not());
  }

  private void ofEntries(EClass type, EStructuralFeature feature, BiConsumer<Kind, Formula> add) {
    Formula value = SELF.get(feature.getName());
    Class<?> held = feature.getEType().getInstanceClass();
    boolean optional = scope.multiplicity(type, feature).min() == 0;
    if (optional && (feature.isMany() || !(held != null && held.isPrimitive()))) {
      Formula there = feature.isMany() ? value.arrow("notEmpty") : value.infix("<>", NULL);
      add.accept(Kind.NEVER_EMPTY, there);
      if (!(feature instanceof EReference link && link.isContainer())) {
        both(there, add);
      }
    }
    if (feature.isMany()) {
      add.accept(Kind.OTHER, value.arrow("size").infix("<=", ONE));
      add.accept(Kind.OTHER, value.arrow("size").infix(">", ONE));
    }
  }

  private void ofValue(EAttribute attribute, BiConsumer<Kind, Formula> add) {
    Formula value = SELF.get(attribute.getName());
    Class<?> held = ClassUtils.primitiveToWrapper(attribute.getEType().getInstanceClass());
    if (attribute.getEType() instanceof EEnum type) {
      type.getELiterals().stream()
          .limit(KINDS_TESTED)
          .flatMap(literal -> Formula.literal(literal, type, metamodel).stream())
          .forEach(literal -> both(value.infix("=", literal), add));
    } else if (held == Boolean.class) {
      both(value, add);
    } else if (held == String.class) {
      Formula filled = value.infix("<>", Formula.string(""));
      add.accept(Kind.OTHER, filled);
      if (!attribute.isRequired()) {
        add.accept(Kind.OTHER, Formula.all(List.of(value.infix("<>", NULL), filled)));
      }
      Stream.of("-?[0-9]{1,9}", "-?[0-9]+([.][0-9]+)?", "[A-Za-z_][A-Za-z0-9_]*")
          .forEach(
              pattern -> add.accept(Kind.OTHER, value.call("matches", Formula.string(pattern))));
    } else if (held != null && Number.class.isAssignableFrom(held)) {
      Stream.of("<>", ">=", ">").forEach(test -> add.accept(Kind.OTHER, value.infix(test, ZERO)));
    }
  }

  private void ofIdentity(
      EClass type,
      EAttribute attribute,
      BiConsumer<Kind, Formula> own,
      BiConsumer<Kind, Formula> declared) {
    if ((isText(attribute) || isName(attribute)) && !attribute.isID()) {
      declared.accept(
          Kind.UNIQUE, unique(extent(attribute.getEContainingClass()), type, attribute));
      own.accept(Kind.UNIQUE, unique(extent(type), type, attribute));
    }
  }

  private static Formula unique(Formula all, EClass type, EAttribute attribute) {
    Formula each = iterator(type);
    return all.loop("isUnique", each, each.get(attribute.getName()));
  }

  private void ofExamples(EClass type, EAttribute attribute, BiConsumer<Kind, Formula> add) {
    Formula value = SELF.get(attribute.getName());
    Set<Object> values = values(type, attribute);
    if (!isText(attribute) || values.isEmpty()) {
      return;
    }
    if (values.size() <= VALUES_LISTED && scope.declared().learns(type, attribute)) {
      add.accept(Kind.OTHER, value.among(Lists.map(values, one -> Formula.string((String) one))));
    }
    for (EClass other : Lists.filter(inExamples.keySet(), metamodel::contains)) {
      for (EAttribute name : Lists.filter(other.getEAllAttributes(), Templates::isName)) {
        if ((other != type || name != attribute) && values(other, name).containsAll(values)) {
          Formula each = iterator(other);
          Formula named =
              extent(other).loop("exists", each, each.get(name.getName()).infix("=", value));
          add.accept(
              Kind.NAME_REFERENCE,
              attribute.isRequired() ? named : value.infix("<>", NULL).implies(named));
        }
      }
    }
  }

  private Set<Object> values(EClass type, EAttribute attribute) {
    Set<Object> values = new LinkedHashSet<>();
    inExamples.getOrDefault(type, List.of()).forEach(one -> values.add(one.eGet(attribute)));
    values.remove(null);
    return values;
  }

  private static boolean isText(EAttribute attribute) {
    return attribute.getEType().getInstanceClass() == String.class;
  }

  private static boolean isName(EAttribute attribute) {
    return !attribute.isMany()
        && (attribute.isID() || attribute.getName().matches("(?i).*(name|id|key)"));
  }

  private void ofReference(EClass type, EReference link, BiConsumer<Kind, Formula> add) {
    Formula value = SELF.get(link.getName());
    EClass target = link.getEReferenceType();
    Formula each = iterator(target);
    List<EClass> kinds =
        (Submodel.mayCross(type, link) ? metamodel : metamodel.undivided()).concreteKindsOf(target);
    for (EClass kind :
        kinds.size() > 1 && kinds.size() <= KINDS_TESTED ? kinds : List.<EClass>of()) {
      if (link.isMany()) {
        Formula test = each.call("oclIsKindOf", type(kind));
        add.accept(Kind.OTHER, value.loop("forAll", each, test));
        add.accept(Kind.OTHER, value.loop("forAll", each, test.not()));
        add.accept(Kind.OTHER, value.loop("exists", each, test));
      } else {
        both(value.call("oclIsKindOf", type(kind)), add);
      }
    }
    if (link.isMany()) {
      Lists.filter(target.getEAllAttributes(), Templates::isName)
          .forEach(name -> add.accept(Kind.UNIQUE, unique(value, target, name)));
      for (EReference row : Lists.filter(target.getEAllContainments(), EReference::isMany)) {
        Formula lengths = value.loop("collect", each, each.get(row.getName()).arrow("size"));
        add.accept(Kind.OTHER, lengths.arrow("asSet").arrow("size").infix("<=", ONE));
      }
    }
    if (!link.isContainment() && !link.isContainer()) {
      ofCrossReference(link, add);
    }
  }

  private void ofCrossReference(EReference link, BiConsumer<Kind, Formula> add) {
    Formula value = SELF.get(link.getName());
    EClass owner = link.getEContainingClass();
    EClass target = link.getEReferenceType();
    Formula each = iterator(target);
    Formula beside = each.call("oclContainer").infix("=", SELF.call("oclContainer"));
    add.accept(Kind.OTHER, value.loop("forAll", each, beside));
    if (owner.isSuperTypeOf(target) || target.isSuperTypeOf(owner)) {
      Formula next = each.get(link.getName());
      boolean closed = owner.isSuperTypeOf(target);
      Formula reached =
          (closed ? value : value.arrow("selectByKind", type(owner)))
              .loop("closure", each, closed ? next : next.arrow("selectByKind", type(owner)));
      add.accept(
          Kind.OTHER, link.isMany() ? value.arrow("excludes", SELF) : value.infix("<>", SELF));
      if (link.getEOpposite() != link) {
        add.accept(Kind.ACYCLIC, reached.arrow("excludes", SELF));
      }
    }
  }

  private static Formula iterator(EClass type) {
    return Formula.iterator(type.getName(), List.of());
  }

  private Formula extent(EClass type) {
    return type(type).call("allInstances");
  }

  private Formula type(EClass type) {
    return Formula.type(type, metamodel);
  }
}
