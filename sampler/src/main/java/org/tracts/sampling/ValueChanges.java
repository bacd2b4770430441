package org.tracts.sampling;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.emf.ecore.EAttribute;
import org.tracts.model.Features;
import org.tracts.scope.ClassFeature;
import org.tracts.scope.Domain;
import org.tracts.scope.Literals;
import org.tracts.scope.Scope;

/**
 * The attributes whose values are not those that a suite was drawn from. The hash of the inputs
 * leaves them out, since they follow both the contract and the release.
 *
 * @param ofContract those that the OCL compares with something new, which the suite never aimed at
 * @param others the rest, for which the suite is still a fair sample of the values that it records
 */
public record ValueChanges(List<String> ofContract, List<String> others) {
  /** The classes of the attributes to which release 1 gave the OCL's literals. */
  private static final Set<Class<?>> WITH_LITERALS =
      Set.of(
          String.class,
          Byte.class,
          Short.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class,
          BigInteger.class,
          BigDecimal.class);

  /** {@code stored} is what {@link ScopeJson} made then. */
  public static ValueChanges since(JsonNode stored, Scope scope) {
    ValueChanges changes = new ValueChanges(new ArrayList<>(), new ArrayList<>());
    JsonNode now = ScopeJson.of(scope).path("values");
    for (Map.Entry<String, ClassFeature> entry : ScopeJson.attributes(scope).entrySet()) {
      String key = entry.getKey();
      JsonNode then = stored.path("values").path(key);
      ClassFeature member = entry.getValue();
      if (then.isMissingNode() || !scope.followsOcl(member.type(), attribute(member))) {
        continue;
      }
      boolean differs = !then.equals(now.path(key));
      // A pattern is recorded without its values.
      if ((differs || scope.valuesKey(member.type(), attribute(member)).isPresent())
          && isComparedAnew(stored, key, member, scope)) {
        changes.ofContract.add(key);
      } else if (differs) {
        changes.others.add(key);
      }
    }
    return changes;
  }

  private static boolean isComparedAnew(
      JsonNode stored, String key, ClassFeature member, Scope scope) {
    EAttribute attribute = attribute(member);
    if (!stored.has(ScopeJson.OCL)) {
      // Release 1 did not record the OCL, but it listed each value that it took from a literal.
      Domain domain = scope.values(member.type(), attribute);
      JsonNode listed = stored.path("values").path(key);
      return WITH_LITERALS.contains(Literals.javaClass(Features.dataType(member.type(), attribute)))
          && listed.properties().stream().anyMatch(value -> !value.getKey().equals("null"))
          && scope.literalValues(member.type(), attribute).stream()
              .anyMatch(value -> !listed.has(domain.show(value)));
    }
    // In the same OCL a later release may find more.
    Set<String> known = new HashSet<>();
    stored.path(ScopeJson.COMPARED).path(key).forEach(item -> known.add(item.asText()));
    return !stored.path(ScopeJson.OCL).asText().equals(scope.oclDigest())
        && !known.containsAll(scope.comparedWith(attribute));
  }

  private static EAttribute attribute(ClassFeature member) {
    return (EAttribute) member.feature();
  }
}
