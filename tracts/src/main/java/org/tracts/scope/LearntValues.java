package org.tracts.scope;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.tracts.collect.Lists;
import org.tracts.model.Features;
import org.tracts.model.Model;

/** Adds to an attribute's default values those of real models, and new texts made from them. */
final class LearntValues {
  /** What the default values keep of the shares. */
  private static final double DEFAULTS = 0.1;

  private static final double NEARLY_UNIQUE = 0.9;

  /** The rarest values past this many are left out, unless a model needs more. */
  private static final int MOST = 2_000;

  /** Between words, as in {@code getName}, {@code user_id} and {@code src/main}. */
  private static final Pattern WORD_BREAK =
      Pattern.compile(
          "(?<=\\p{Ll})(?=\\p{Lu})|(?<=[\\p{L}\\p{N}])(?=[^\\p{L}\\p{N}\\p{M}])|(?<=\\p{L})(?=\\p{N})");

  private final Map<EAttribute, List<Object>> seen = new HashMap<>();
  private final Map<EAttribute, List<Object>> given = new HashMap<>();
  private final Map<Map.Entry<EAttribute, Domain>, Domain> domains = new HashMap<>();
  private final DefaultValues defaults;

  LearntValues(Examples examples, DeclaredScope declared, DefaultValues defaults) {
    this.defaults = defaults;
    // What one class keeps out must not come in by another that has the same attribute.
    Map<EClass, List<EAttribute>> open = new HashMap<>();
    Function<EClass, List<EAttribute>> attributes =
        type ->
            Lists.filter(
                type.getEAllAttributes(),
                each -> Features.isStored(type, each) && declared.learns(type, each));
    Function<EClass, List<EAttribute>> cached = type -> open.computeIfAbsent(type, attributes);
    examples.models().forEach(model -> gather(model, cached, seen));
    declared.given().ifPresent(partial -> gather(partial.model(), cached, given));
  }

  private static void gather(
      Model model,
      Function<EClass, List<EAttribute>> attributes,
      Map<EAttribute, List<Object>> values) {
    for (EObject object : model.objects()) {
      for (EAttribute attribute : attributes.apply(object.eClass())) {
        if (object.eIsSet(attribute)) {
          values
              .computeIfAbsent(attribute, key -> new ArrayList<>())
              .addAll(Features.values(object, attribute));
        }
      }
    }
  }

  Domain extend(Domain domain, EClass owner, EAttribute attribute) {
    return seen.containsKey(attribute) || given.containsKey(attribute)
        ? domains.computeIfAbsent(
            Map.entry(attribute, domain),
            key -> extend(domain, attribute, defaults.parser(Features.dataType(owner, attribute))))
        : domain;
  }

  private Domain extend(Domain domain, EAttribute attribute, Literals parser) {
    List<Object> uses = seen.getOrDefault(attribute, List.of());
    Map<Object, Double> counts = new LinkedHashMap<>();
    uses.stream().filter(Objects::nonNull).forEach(value -> counts.merge(value, 1.0, Double::sum));
    boolean unique = counts.size() >= NEARLY_UNIQUE * uses.size();
    Predicate<Object> legal =
        value ->
            parser.facets().unmetBy(value).isEmpty()
                && !(attribute.isID() && value.toString().startsWith("/"));
    List<Object> kept =
        counts.keySet().stream()
            .filter(legal)
            .sorted(Comparator.comparing(counts::get).reversed())
            .limit(Math.max(MOST, defaults.enough()))
            .toList();
    List<Object> mixed =
        unique ? recombine(kept, parser).stream().filter(legal).toList() : List.of();
    // Values that the scope lists get as much as all the others.
    double share = (domain.learns() ? 1 : (1 - DEFAULTS) / DEFAULTS) / (mixed.isEmpty() ? 1 : 2);
    double sum = kept.stream().mapToDouble(counts::get).sum();
    Map<Object, Double> shares = new LinkedHashMap<>();
    kept.forEach(value -> shares.put(value, share * counts.get(value) / sum));
    mixed.forEach(value -> shares.merge(value, share / mixed.size(), Double::sum));
    List<Object> fixed = given.getOrDefault(attribute, List.of());
    fixed.stream()
        .filter(Objects::nonNull)
        .forEach(value -> shares.putIfAbsent(value, DEFAULTS / fixed.size()));
    return domain.withLearnt(shares);
  }

  /** Texts that start as one value and end as another. */
  private List<Object> recombine(List<Object> values, Literals parser) {
    List<String[]> texts =
        values.stream()
            .filter(String.class::isInstance)
            .map(text -> WORD_BREAK.split((String) text))
            .toList();
    Set<String> mixed = new LinkedHashSet<>();
    SplittableRandom random = new SplittableRandom(0);
    for (int i = 0; texts.size() > 1 && i < Math.max(defaults.enough(), texts.size()); i++) {
      List<String> head = List.of(texts.get(random.nextInt(texts.size())));
      List<String> tail = List.of(texts.get(random.nextInt(texts.size())));
      mixed.add(
          String.join("", head.subList(0, random.nextInt(1, Math.max(2, head.size()))))
              + String.join(
                  "",
                  tail.subList(tail.size() < 2 ? 0 : random.nextInt(1, tail.size()), tail.size())));
    }
    return mixed.stream().flatMap(text -> parser.parse(text).stream()).toList();
  }
}
