package org.tracts.symmetry;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.tracts.input.Position;
import org.tracts.model.Features;
import org.tracts.scope.Domain;
import org.tracts.scope.Scope;

/**
 * The values of {@code {any: N}} that really can swap places. Attributes that are compared with
 * each other swap theirs together. A value stays put if a literal or a list of values that it is
 * compared with has it too.
 */
public final class InterchangeableValues {
  /** The {@code rank}th value, from 0, of a kind; the values of one kind are interchangeable. */
  public record Token(int kind, int rank) {}

  private final Map<EAttribute, Set<Domain>> domains = new LinkedHashMap<>();
  private final Map<EAttribute, Map<String, Token>> tokens = new HashMap<>();
  private final Map<EAttribute, Supplier<Position>> toldApart = new LinkedHashMap<>();
  private final List<Integer> sizes = new ArrayList<>();

  InterchangeableValues(Scope scope, Observables observables) {
    for (EClass type : scope.classes()) {
      type.getEAllAttributes().stream()
          .filter(attribute -> Features.isStored(type, attribute))
          .forEach(
              attribute ->
                  domains
                      .computeIfAbsent(attribute, a -> new LinkedHashSet<>())
                      .add(scope.values(type, attribute)));
    }
    // EMF compares all IDs with each other, unless they are at their default.
    List<Flow> comparisons = new ArrayList<>(observables.comparisons);
    comparisons.add(
        domains.keySet().stream()
            .filter(EAttribute::isID)
            .map(
                id ->
                    Flow.of(id)
                        .or(
                            id.getDefaultValue() == null
                                ? Flow.NONE
                                : Flow.literal(id.getDefaultValue())))
            .reduce(Flow.NONE, Flow::or));
    for (EAttribute attribute : domains.keySet()) {
      if (!tokens.containsKey(attribute)
          && domains.get(attribute).stream().anyMatch(Domain::isInterchangeable)) {
        Flow group = group(attribute, comparisons);
        List<EAttribute> members =
            domains.keySet().stream().filter(group.attributes()::contains).toList();
        Optional<Supplier<Position>> inspected =
            observables.reflection.or(
                () ->
                    members.stream()
                        .filter(observables.inspected::containsKey)
                        .findFirst()
                        .map(observables.inspected::get));
        inspected.ifPresent(where -> toldApart.put(attribute, where));
        Map<String, Token> shared =
            inspected.isPresent() ? Map.of() : share(members, group.literals());
        members.forEach(member -> tokens.put(member, shared));
      }
    }
  }

  /** All that the attribute's values meet, directly or not. */
  private static Flow group(EAttribute attribute, List<Flow> comparisons) {
    Flow group = Flow.of(attribute);
    for (Flow before = null; !group.equals(before); ) {
      before = group;
      for (Flow comparison : comparisons) {
        if (comparison.attributes().stream().anyMatch(group.attributes()::contains)) {
          group = group.or(comparison);
        }
      }
    }
    return group;
  }

  /** Two values are of one kind if the same attributes can take them. */
  private Map<String, Token> share(List<EAttribute> members, Collection<Object> literals) {
    List<Domain> all =
        members.stream().flatMap(member -> domains.get(member).stream()).distinct().toList();
    Map<String, List<Domain>> holders = new LinkedHashMap<>();
    for (Domain domain : all) {
      for (int i = 0; domain.isInterchangeable() && i < domain.size(); i++) {
        holders.computeIfAbsent(key(domain.value(i)), value -> new ArrayList<>()).add(domain);
      }
    }
    literals.forEach(literal -> holders.remove(key(literal)));
    all.stream()
        .filter(domain -> !domain.isInterchangeable())
        .forEach(domain -> holders.keySet().removeAll(among(holders.keySet(), domain)));
    Map<List<Domain>, Integer> kinds = new HashMap<>();
    Map<String, Token> shared = new HashMap<>();
    holders.forEach(
        (value, takers) -> {
          int kind = kinds.computeIfAbsent(takers, t -> sizes.size());
          if (kind == sizes.size()) {
            sizes.add(0);
          }
          shared.put(value, new Token(kind, sizes.set(kind, sizes.get(kind) + 1)));
        });
    return shared;
  }

  /** A span may be far too long to go through. */
  private static Set<String> among(Set<String> keys, Domain domain) {
    if (domain.first().isEmpty()) {
      return IntStream.range(0, domain.size())
          .mapToObj(i -> key(domain.value(i)))
          .collect(Collectors.toSet());
    }
    long first = domain.first().getAsLong();
    Set<String> found = new HashSet<>(keys);
    found.removeIf(
        key ->
            !key.matches("\\d+")
                || Long.parseLong(key) < first
                || Long.parseLong(key) >= first + domain.size());
    return found;
  }

  /** In OCL 1 equals 1.0, and as an ID it equals '1'. */
  private static String key(Object value) {
    return value instanceof Number number && Double.isFinite(number.doubleValue())
        ? new BigDecimal(number.toString()).stripTrailingZeros().toPlainString()
        : String.valueOf(value);
  }

  /** Empty for a value that stands for itself. */
  public Optional<Token> of(EAttribute attribute, Object value) {
    return hasAny(attribute)
        ? Optional.ofNullable(tokens.get(attribute).get(key(value)))
        : Optional.empty();
  }

  public boolean hasAny(EAttribute attribute) {
    return !tokens.getOrDefault(attribute, Map.of()).isEmpty();
  }

  /** How many values each kind has. */
  public List<Integer> sizes() {
    return sizes;
  }

  Map<EAttribute, Supplier<Position>> toldApart() {
    return toldApart;
  }
}
