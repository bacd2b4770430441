package org.tracts.triage;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.collect.Lists;
import org.tracts.input.Words;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.model.Submodel;
import org.tracts.ocl.OclValues;
import org.tracts.scope.DeclaredScope;

/** The single edits that make an object of an example more like one of a failing model. */
final class ExampleEdits {
  private static final int PARTNERS = 3;
  private static final int OBJECTS = 30;
  private static final int ENTRIES = 4;
  private static final int VALUE_LENGTH = 60;

  /**
   * @param change gets the copy of {@code object}, and a way to the copies of the others
   */
  record Edit(EObject object, String words, BiConsumer<EObject, UnaryOperator<EObject>> change) {}

  private final Model example;
  private final DeclaredScope scope;

  private ExampleEdits(Model example, DeclaredScope scope) {
    this.example = example;
    this.scope = scope;
  }

  /** Those on the objects that are most alike come first, and values before links. */
  static List<Edit> towards(Model example, Model failing, DeclaredScope scope) {
    ExampleEdits edits = new ExampleEdits(example, scope);
    List<List<Edit>> rounds = Lists.tabulate(2 * PARTNERS, round -> new ArrayList<>());
    Map<EClass, List<EObject>> byClass = Lists.groupBy(example.objects(), EObject::eClass);
    for (EObject wanted : failing.objects().stream().limit(OBJECTS).toList()) {
      List<EObject> partners =
          byClass.getOrDefault(wanted.eClass(), List.of()).stream()
              .map(own -> Map.entry(own, -likeness(own, wanted)))
              .sorted(Map.Entry.comparingByValue())
              .limit(PARTNERS)
              .map(Map.Entry::getKey)
              .toList();
      for (int i = 0; i < partners.size(); i++) {
        for (EStructuralFeature feature : Features.stored(wanted.eClass())) {
          rounds
              .get(2 * i + (feature instanceof EReference ? 1 : 0))
              .addAll(edits.of(partners.get(i), feature, wanted));
        }
      }
    }
    Map<String, Edit> distinct = new LinkedHashMap<>();
    rounds.forEach(round -> round.forEach(edit -> distinct.putIfAbsent(edit.words(), edit)));
    return List.copyOf(distinct.values());
  }

  /** Counts the values that both have, and at half the weight those of their containers. */
  private static double likeness(EObject one, EObject other) {
    if (one == null || other == null || one.eClass() != other.eClass()) {
      return one == other ? 1 : 0;
    }
    long shared =
        one.eClass().getEAllAttributes().stream()
            .filter(attribute -> !attribute.isDerived() && other.eIsSet(attribute))
            .filter(attribute -> Objects.equals(one.eGet(attribute), other.eGet(attribute)))
            .count();
    return 1 + shared + likeness(one.eContainer(), other.eContainer()) / 2;
  }

  private List<Edit> of(EObject own, EStructuralFeature feature, EObject wanted) {
    String slot = "'%s' of %s".formatted(feature.getName(), describe(own));
    if (feature instanceof EReference link) {
      return link.isContainer() ? List.of() : ofLinks(own, link, wanted, slot);
    } else if (Objects.equals(own.eGet(feature), wanted.eGet(feature))) {
      return List.of();
    }
    Object value = wanted.eGet(feature);
    return List.of(
        value == null || feature.isMany() && !wanted.eIsSet(feature)
            ? new Edit(own, "unset " + slot, (copy, copies) -> copy.eUnset(feature))
            : new Edit(
                own,
                "set %s to %s".formatted(slot, shown(value)),
                (copy, copies) -> copy.eSet(feature, value)));
  }

  /** Its usual path may quote IDs and names, so it is not used where the tract keeps values out. */
  private String describe(EObject object) {
    boolean hidden =
        object.eIsProxy()
            || Stream.iterate(object, Objects::nonNull, EObject::eContainer)
                .anyMatch(
                    one ->
                        one.eClass().getEAllAttributes().stream()
                            .anyMatch(attribute -> !scope.learns(one.eClass(), attribute)));
    return hidden
        ? Submodel.className(object.eClass()) + " " + position(object)
        : Model.describe(object);
  }

  private String position(EObject object) {
    EReference link = object.eContainmentFeature();
    if (link == null) {
      int root = example.roots().indexOf(object);
      return root < 0 ? "(another file)" : root == 0 ? "/" : "/" + root;
    }
    return position(object.eContainer())
        + "/@"
        + link.getName()
        + (link.isMany() ? "." + Features.values(object.eContainer(), link).indexOf(object) : "");
  }

  private static String shown(Object value) {
    return Words.cut(OclValues.show(OclValues.of(value)), VALUE_LENGTH);
  }

  private List<Edit> ofLinks(EObject own, EReference link, EObject wanted, String slot) {
    List<EObject> present = targets(own, link);
    List<EObject> desired = targets(wanted, link);
    List<Edit> edits = new ArrayList<>();
    if (desired.size() < present.size()) {
      for (EObject old : present.stream().limit(ENTRIES).toList()) {
        edits.add(
            link.isContainment()
                ? new Edit(
                    old, "delete " + describe(old), (copy, copies) -> EcoreUtil.delete(copy, true))
                : new Edit(
                    own,
                    "remove %s from %s".formatted(describe(old), slot),
                    (copy, copies) -> EcoreUtil.remove(copy, link, copies.apply(old))));
      }
    }
    for (EObject model : desired.stream().limit(ENTRIES).toList()) {
      if (link.isContainment() && model.eContents().isEmpty()) {
        edits.add(
            new Edit(
                own,
                "put a new %s%s into %s"
                    .formatted(Submodel.className(model.eClass()), values(model), slot),
                (copy, copies) -> put(copy, link, bare(model))));
      } else if (!link.isContainment()) {
        example.objects().stream()
            .filter(other -> model == wanted ? other == own : other.eClass() == model.eClass())
            .filter(other -> !present.contains(other))
            .max(Comparator.comparingDouble(other -> likeness(other, model)))
            .ifPresent(
                other ->
                    edits.add(
                        new Edit(
                            own,
                            "link %s to %s".formatted(slot, describe(other)),
                            (copy, copies) -> put(copy, link, copies.apply(other)))));
      }
    }
    return edits;
  }

  private static List<EObject> targets(EObject object, EReference link) {
    return Lists.map(Features.values(object, link), EObject.class::cast);
  }

  private static void put(EObject object, EReference link, EObject target) {
    if (link.isMany()) {
      Features.list(object, link).add(target);
    } else {
      object.eSet(link, target);
    }
  }

  /** A copy with values and no links. */
  private static EObject bare(EObject model) {
    EObject copy = EcoreUtil.create(model.eClass());
    attributes(model).forEach(attribute -> copy.eSet(attribute, model.eGet(attribute)));
    return copy;
  }

  private static String values(EObject model) {
    List<String> values =
        Lists.map(attributes(model), one -> one.getName() + " = " + shown(model.eGet(one)));
    return values.isEmpty() ? "" : " (" + String.join(", ", values) + ")";
  }

  private static List<EAttribute> attributes(EObject model) {
    return Lists.filter(
        model.eClass().getEAllAttributes(),
        one -> Features.isStored(model.eClass(), one) && model.eIsSet(one));
  }
}
