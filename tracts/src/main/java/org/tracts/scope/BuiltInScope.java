package org.tracts.scope;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.tracts.builtin.BuiltIn;
import org.tracts.collect.Lists;
import org.tracts.input.Setting;
import org.tracts.input.Yaml;
import org.tracts.io.ModelFiles;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.model.Submodel;

/**
 * Fills in a tract's {@code scope} from that of its built-in metamodel. An entry gives way to one
 * of the tract's on the same thing, and to what the examples and the given model have.
 */
public final class BuiltInScope {
  private final Setting.Mapping own;
  private final Setting.Mapping defaults;
  private final Metamodel metamodel;
  private final List<EObject> real = new ArrayList<>();
  private final Map<String, Setting.Entry> merged;

  private BuiltInScope(Setting.Mapping own, BuiltIn kind, Metamodel metamodel, Examples examples) {
    this.own = own;
    this.metamodel = metamodel;
    defaults = Yaml.read(kind.scope()).mapping();
    merged = new LinkedHashMap<>(own.entries());
    examples.models().forEach(model -> real.addAll(model.objects()));
    own.get("given")
        .ifPresent(
            given ->
                real.addAll(ModelFiles.read(metamodel.undivided(), given.existing()).objects()));
  }

  /**
   * The scope as it is, unless the metamodel is built in.
   *
   * @param overridden whether the command line bounds some classes
   */
  public static Setting.Mapping around(
      Setting.Mapping own, Metamodel metamodel, Examples examples, boolean overridden) {
    if (metamodel.builtIn().isEmpty()) {
      return own;
    }
    BuiltInScope scope = new BuiltInScope(own, metamodel.builtIn().get(), metamodel, examples);
    scope.add("objects", scope.leftOut());
    scope.add("links", scope.onFeatures("links", scope::isKept));
    if (examples.isEmpty()) {
      scope.add("values", scope.onFeatures("values", entry -> own.get("given").isEmpty()));
      scope.add("shares", scope.onClasses("shares", scope.defaults.child("shares").all()));
    }
    if (scope.real.isEmpty()) {
      scope.addWhole("roots");
      if (!overridden && own.get("objects").isEmpty()) {
        scope.addWhole("total");
      }
    }
    return new Setting.Mapping(own.position(), scope.merged);
  }

  private void addWhole(String key) {
    if (own.get(key).isEmpty()) {
      merged.put(key, defaults.entries().get(key));
    }
  }

  private void add(String key, List<Setting.Entry> entries) {
    Map<String, Setting.Entry> all = new LinkedHashMap<>();
    entries.forEach(entry -> all.put(entry.key().string(), entry));
    own.child(key).all().forEach(entry -> all.put(entry.key().string(), entry));
    merged.put(
        key, new Setting.Entry(scalar(key), new Setting.Mapping(own.child(key).position(), all)));
  }

  private Setting.Scalar scalar(String text) {
    Setting.Scalar first = defaults.all().get(0).key();
    return new Setting.Scalar(first.file(), first.start(), text);
  }

  /** A bound of 0 on each class that neither {@code classes}, the tract nor a real model has. */
  private List<Setting.Entry> leftOut() {
    List<Setting.Entry> entries = new ArrayList<>(defaults.child("objects").all());
    for (Setting classes : defaults.get("classes").stream().toList()) {
      Set<EClass> kept = new HashSet<>(Lists.map(classes.list(), this::parseClass));
      real.forEach(object -> kept.add(Submodel.declared(object.eClass())));
      own.child("roots").all().forEach(entry -> kept.addAll(covered(entry.key())));
      metamodel.undivided().concreteClasses().stream()
          .filter(type -> !kept.contains(type))
          .forEach(
              type -> entries.add(new Setting.Entry(scalar(metamodel.name(type)), scalar("0"))));
    }
    return onClasses("objects", entries);
  }

  /** Those of the entries whose class the tract does not cover under that key. */
  private List<Setting.Entry> onClasses(String key, List<Setting.Entry> entries) {
    if (own.child(key).get("*").isPresent()) {
      return List.of();
    }
    Set<EClass> covered = new HashSet<>();
    own.child(key).all().forEach(entry -> covered.addAll(covered(entry.key())));
    return entries.stream().filter(entry -> !covered.contains(parseClass(entry.key()))).toList();
  }

  private List<EClass> covered(Setting key) {
    EClass type = parseClass(key);
    return Metamodel.isConcrete(type) ? List.of(type) : metamodel.undivided().concreteKindsOf(type);
  }

  private EClass parseClass(Setting name) {
    return Submodel.declared(ClassFeature.parseClass(name.string(), metamodel, name::error));
  }

  /** The wanted entries under a key, apart from those on a feature that the tract bounds. */
  private List<Setting.Entry> onFeatures(String key, Predicate<Setting.Entry> wanted) {
    List<ClassFeature> named =
        Stream.of("links", "values")
            .flatMap(each -> own.child(each).all().stream())
            .map(entry -> ClassFeature.parse(entry.key(), metamodel))
            .toList();
    return defaults.child(key).all().stream()
        .filter(wanted)
        .filter(
            entry -> {
              ClassFeature member = ClassFeature.parse(entry.key(), metamodel);
              return named.stream()
                  .noneMatch(
                      theirs ->
                          theirs.covers(member.type(), member.feature())
                              || isOpposite(theirs, member));
            })
        .toList();
  }

  private static boolean isOpposite(ClassFeature one, ClassFeature other) {
    return one.feature() instanceof EReference reference
        && reference.getEOpposite() == other.feature();
  }

  /** Whether all the real objects keep a bound on links. */
  private boolean isKept(Setting.Entry bound) {
    ClassFeature member = ClassFeature.parse(bound.key(), metamodel);
    Range range = Range.parse(bound.value().string(), bound.value()::error);
    return real.stream()
        .filter(object -> member.type().isSuperTypeOf(object.eClass()))
        .allMatch(
            object -> range.contains(Features.unresolvedValues(object, member.feature()).size()));
  }
}
