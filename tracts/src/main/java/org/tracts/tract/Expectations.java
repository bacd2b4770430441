package org.tracts.tract;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.tracts.collect.Lists;
import org.tracts.input.Setting;
import org.tracts.io.TextFiles;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.model.Submodel;
import org.tracts.scope.Examples;

/**
 * What a tract expects of its transformation beside the contract.
 *
 * @param inverse a transformation from the target back to the source
 * @param lost what the round trip need not keep
 * @param ignored what may differ from the reference's target, and from an expected one
 */
public record Expectations(
    Optional<Transformation> inverse,
    IgnoredParts lost,
    Set<Property> properties,
    ExpectedTargets expected,
    IgnoredParts ignored) {
  public static final Expectations NONE =
      new Expectations(
          Optional.empty(), IgnoredParts.NONE, Set.of(), ExpectedTargets.NONE, IgnoredParts.NONE);

  /** By these, results list beside the constraints the comparisons that had nothing to go on. */
  public static final String INVERSE_KEY = "inverse.ignore";

  public static final String REFERENCE_KEY = "reference.ignore";
  public static final String ORDER_KEY = "properties.order-independent";

  /** Whether judging a model takes further runs. */
  public boolean needRuns() {
    return inverse.isPresent() || !properties.isEmpty();
  }

  /** Whether any model is compared with another. */
  public boolean compareModels() {
    return needRuns() || !expected.pairs().isEmpty();
  }

  /** For a {@link Fingerprint}: all but the inverse and the content of files. */
  List<String> settings() {
    return List.of(
        lost.names().toString(),
        ignored.names().toString(),
        properties.toString(),
        Lists.map(expected.pairs(), pair -> pair.name() + Files.exists(pair.target())).toString());
  }

  /** {@code home} is the folder of the tract. */
  static Expectations read(
      Setting.Mapping keys,
      Charset encoding,
      Metamodel source,
      Optional<Metamodel> target,
      Examples examples,
      Path home) {
    for (String key : List.of("inverse", "properties", "expected")) {
      if (keys.get(key).isPresent() && target.isEmpty()) {
        throw keys.get(key).get().error("'" + key + "' needs a 'target'");
      }
    }
    Set<Property> properties = EnumSet.noneOf(Property.class);
    for (Setting item : keys.get("properties").map(Setting::list).orElse(List.of())) {
      properties.add(property(item, source, target.orElseThrow()));
    }
    return new Expectations(
        keys.get("inverse").map(key -> TransformationReader.read(withoutIgnore(key), encoding)),
        ignored(keys, "inverse", Optional.of(source)),
        Collections.unmodifiableSet(properties),
        keys.get("expected")
            .map(
                key ->
                    ExpectedTargets.read(
                        key, source, examples, home, TextFiles.isText(target.orElseThrow())))
            .orElse(ExpectedTargets.NONE),
        ignored(keys, "reference", target));
  }

  /** A property that could never fail would pass for one that was tested. */
  private static Property property(Setting item, Metamodel source, Metamodel target) {
    Property property = Property.read(item);
    if (property == Property.IDEMPOTENT && !source.files().containsAll(target.files())) {
      throw item.error(
          "only a transformation within one metamodel can be idempotent, and the target's is not the source's");
    }
    if (property == Property.IDEMPOTENT
        && !Lists.map(source.submodels(), Submodel::name)
            .equals(Lists.map(target.submodels(), Submodel::name))) {
      throw item.error(
          "a target cannot be transformed again unless it has one model for each drawn input, of that name");
    }
    if (property == Property.ORDER_INDEPENDENT
        && source.concreteClasses().stream()
            .flatMap(type -> Features.stored(type).stream())
            .noneMatch(Property::isUnordered)) {
      throw item.error(
          "there is nothing to shuffle: no feature of the source metamodel is many-valued and has ordered=\"false\"");
    }
    return property;
  }

  /** The keys of the transformation itself. */
  static Setting withoutIgnore(Setting setting) {
    String[] known =
        Lists.concat(TransformationReader.keys(), List.of("ignore")).toArray(String[]::new);
    return setting instanceof Setting.Mapping keys ? keys.only(known).without("ignore") : setting;
  }

  private static IgnoredParts ignored(
      Setting.Mapping keys, String key, Optional<Metamodel> metamodel) {
    return keys.get(key)
        .flatMap(setting -> setting.mapping().get("ignore"))
        .map(
            list ->
                IgnoredParts.read(
                    list, metamodel.orElseThrow(() -> list.error("'ignore' needs a 'target'"))))
        .orElse(IgnoredParts.NONE);
  }
}
