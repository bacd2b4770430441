package org.tracts.scope;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.Setting;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;

/**
 * The {@code scope} of a tract as the user wrote it, before defaults.
 *
 * @param shares how often each class is drawn, where that is not 1
 */
public record DeclaredScope(
    Position position,
    Map<EClass, Range> objects,
    Optional<Range> total,
    Map<EClass, Range> roots,
    Map<ClassFeature, Domain> values,
    Map<ClassFeature, Range> links,
    List<ClassFeature> acyclic,
    List<ClassFeature> ignored,
    Map<EClass, Double> shares,
    Optional<GivenObjects> given) {
  /** The key for every concrete class that no other key covers. */
  private static final String OTHERS = "*";

  /**
   * @param ignored the features whose lower bound is lifted
   * @param overrides {@code Class=MIN..MAX} from the command line
   */
  public static DeclaredScope read(
      Setting.Mapping scope,
      Metamodel metamodel,
      List<ClassFeature> ignored,
      List<String> overrides) {
    scope.only("objects", "total", "roots", "values", "links", "acyclic", "shares", "given");
    Map<EClass, Range> objects = counts(scope.child("objects"), metamodel, true);
    for (String override : overrides) {
      Function<String, BadInputException> error =
          message -> new BadInputException("--objects " + override + ": " + message);
      String[] parts = override.split("=", 2);
      if (parts.length < 2) {
        throw error.apply("expected Class=MIN..MAX");
      }
      EClass type = ClassFeature.parseClass(parts[0], metamodel, error);
      Range range = bounded(Range.parse(parts[1], error), error);
      metamodel.classesOf(type).forEach(each -> objects.put(each, range));
    }
    scope
        .child("objects")
        .get(OTHERS)
        .ifPresent(others -> addOthers(objects, bounded(range(others), others::error), metamodel));
    Map<ClassFeature, Domain> values = new LinkedHashMap<>();
    for (Setting.Entry entry : scope.child("values").all()) {
      ClassFeature member = stored(entry.key(), metamodel);
      if (!(member.feature() instanceof EAttribute attribute)) {
        throw entry.key().error(entry.key().text() + " is a reference; bound it under 'links'");
      }
      values.put(member, DeclaredValues.read(entry.value(), member.type(), attribute));
    }
    Map<ClassFeature, Range> links = new LinkedHashMap<>();
    for (Setting.Entry entry : scope.child("links").all()) {
      ClassFeature member = stored(entry.key(), metamodel);
      Range range = range(entry.value());
      Range allowed = Scope.multiplicity(member.type(), member.feature(), ignored);
      if (range.within(allowed).isEmpty()) {
        throw entry.value().error(range + " lies outside the metamodel's multiplicity " + allowed);
      }
      if (member.feature() instanceof EAttribute) {
        Limit.LIST_LENGTH.check(range.within(allowed).max(), entry.value().position());
      }
      links.put(member, range);
    }
    List<ClassFeature> acyclic = new ArrayList<>();
    for (Setting item : scope.get("acyclic").map(Setting::list).orElse(List.of())) {
      acyclic.add(stored(item, metamodel));
      if (acyclic.get(acyclic.size() - 1).feature() instanceof EAttribute) {
        throw item.error(item.string() + " is an attribute; only a reference can form a cycle");
      }
    }
    return new DeclaredScope(
        scope.position(),
        objects,
        scope.get("total").map(total -> bounded(range(total), total::error)),
        counts(scope.child("roots"), metamodel, false),
        values,
        links,
        acyclic,
        ignored,
        shares(scope.child("shares"), metamodel),
        scope.get("given").map(given -> GivenObjects.read(given, metamodel)));
  }

  /** Whether the attribute may take the values of the examples on objects of this class. */
  public boolean learns(EClass type, EAttribute attribute) {
    return ClassFeature.nearest(values.keySet(), type, attribute)
        .map(member -> values.get(member).learns())
        .orElse(true);
  }

  private static <T> void addOthers(Map<EClass, T> named, T value, Metamodel metamodel) {
    List<EClass> covered =
        named.keySet().stream()
            .flatMap(
                type ->
                    Metamodel.isConcrete(type)
                        ? Stream.of(type)
                        : metamodel.concreteKindsOf(type).stream())
            .toList();
    metamodel.concreteClasses().stream()
        .filter(type -> !covered.contains(type))
        .forEach(type -> named.put(type, value));
  }

  /** By concrete class. One that is named itself does not take the share of an abstract one. */
  private static Map<EClass, Double> shares(Setting.Mapping settings, Metamodel metamodel) {
    Map<EClass, Double> shares = new LinkedHashMap<>();
    for (Setting.Entry entry : settings.all()) {
      if (!entry.key().string().equals(OTHERS)) {
        EClass type = ClassFeature.parseClass(entry.key().string(), metamodel, entry.key()::error);
        double share = share(entry.value());
        if (Metamodel.isConcrete(type)) {
          put(shares, type, share, metamodel);
        } else {
          metamodel.concreteKindsOf(type).forEach(kind -> shares.putIfAbsent(kind, share));
        }
      }
    }
    settings.get(OTHERS).ifPresent(others -> addOthers(shares, share(others), metamodel));
    return shares;
  }

  private static double share(Setting setting) {
    double share = setting.number().doubleValue();
    if (share < 1e-6 || share > 1e6) {
      throw setting.error(
          "a share lies between 0.000001 and 1000000, and is 1 by default; to leave a class out, give it 0 under 'objects'");
    }
    return share;
  }

  private static Map<EClass, Range> counts(
      Setting.Mapping counts, Metamodel metamodel, boolean finite) {
    Map<EClass, Range> ranges = new LinkedHashMap<>();
    for (Setting.Entry entry : counts.all()) {
      if (finite && entry.key().string().equals(OTHERS)) {
        continue;
      }
      Range range = range(entry.value());
      put(
          ranges,
          ClassFeature.parseClass(entry.key().string(), metamodel, entry.key()::error),
          finite ? bounded(range, entry.value()::error) : range,
          metamodel);
    }
    return ranges;
  }

  /** What is said of a class holds in each input, but for one of which something else is said. */
  private static <T> void put(Map<EClass, T> said, EClass type, T value, Metamodel metamodel) {
    for (EClass each : metamodel.classesOf(type)) {
      said.merge(each, value, (earlier, later) -> each == type ? later : earlier);
    }
  }

  private static ClassFeature stored(Setting key, Metamodel metamodel) {
    ClassFeature member = ClassFeature.parse(key, metamodel);
    if (!Features.isStored(member.type(), member.feature())) {
      throw key.error(
          key.string() + " is derived, transient or unchangeable, so no model file sets it");
    }
    return member;
  }

  private static Range range(Setting setting) {
    if (setting instanceof Setting.Items) {
      throw setting.error("expected a range such as 1..5, without brackets");
    }
    return Range.parse(setting.string(), setting::error);
  }

  private static Range bounded(Range range, Function<String, BadInputException> error) {
    if (range.max() > Limit.OBJECTS.max()) {
      throw error.apply(range + " is " + Limit.OBJECTS.exceeded());
    }
    return range;
  }
}
