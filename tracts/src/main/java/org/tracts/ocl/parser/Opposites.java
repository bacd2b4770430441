package org.tracts.ocl.parser;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.emf.ecore.EAnnotation;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.ocl.expressions.CollectionKind;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.ocl.Definition;
import org.tracts.ocl.Side;

/**
 * The way back along references that have no {@code eOpposite}. As in Pivot OCL, it goes by the
 * name that an annotation gives, or else by that of the class that has the reference. Each is
 * declared when some OCL first names it.
 */
final class Opposites {
  private static final String EMOF = "http://schema.omg.org/spec/MOF/2.0/emof.xml";
  private static final String ROLE = "Property.oppositeRoleName";

  /** It has no kind if it is a single object. */
  record End(Side side, EReference reference, Optional<CollectionKind> kind) {
    /** Whether the judge and the solver know it as a {@link Definition.HiddenOpposite}. */
    boolean isBuiltIn() {
      return reference.isContainment()
          ? kind.isEmpty()
          : kind.equals(Optional.of(CollectionKind.SET_LITERAL))
              && Features.isStored(reference.getEContainingClass(), reference);
    }

    /** Its value in OCL, where {@code owner} is the class that has the reference. */
    String definition(String owner) {
      String all =
          "%s.allInstances()->select(from | from._'%s'->includes(self))"
              .formatted(owner, reference.getName());
      return kind.map(many -> all + "->as" + many.getName() + "()")
          .orElse(
              "let all = "
                  + all
                  + " in if all->isEmpty() then null else if all->size() = 1 then all->any(true) else invalid endif endif");
    }
  }

  private final Map<String, Map<EReference, End>> byName = new HashMap<>();
  private final Map<EReference, EStructuralFeature> declared = new HashMap<>();
  private final Function<End, EStructuralFeature> declare;

  Opposites(Map<Side, Metamodel> sides, Function<End, EStructuralFeature> declare) {
    this.declare = declare;
    for (Side side : sides.keySet()) {
      sides.get(side).classes().stream()
          .flatMap(type -> type.getEReferences().stream())
          .filter(reference -> reference.getEOpposite() == null)
          .forEach(reference -> index(side, reference));
    }
  }

  private void index(Side side, EReference reference) {
    String name = EcoreUtil.getAnnotation(reference, EMOF, ROLE);
    EAnnotation role = reference.getEAnnotation(EMOF + "#" + ROLE);
    CollectionKind kind = reference.isContainment() ? null : CollectionKind.SET_LITERAL;
    if (name != null) {
      String upper = EcoreUtil.getAnnotation(reference, EMOF, "Property.oppositeUpper");
      kind = "1".equals(upper) ? null : kind;
    } else if (role != null && role.getDetails().get("body") != null) {
      Map<String, String> details = role.getDetails().map();
      name = details.get("body");
      kind =
          "1".equals(details.getOrDefault("upper", "1"))
              ? null
              : CollectionKind.getKind(
                  "true".equals(details.get("ordered")), !"false".equals(details.get("unique")));
    } else {
      name = reference.getEContainingClass().getName();
      kind = reference.isContainment() ? null : CollectionKind.BAG_LITERAL;
    }
    byName
        .computeIfAbsent(name, key -> new LinkedHashMap<>())
        .putIfAbsent(reference, new End(side, reference, Optional.ofNullable(kind)));
  }

  Optional<EStructuralFeature> find(
      EClass owner, String name, Function<String, Position> positions) {
    List<End> ends =
        byName.getOrDefault(name, Map.of()).values().stream()
            .filter(end -> Features.conforms(owner, end.reference().getEReferenceType()))
            .toList();
    if (ends.size() > 1) {
      EReference first = ends.get(0).reference();
      String all = String.join(" or ", Lists.map(ends, end -> Features.name(end.reference())));
      throw new BadInputException(
          positions.apply(name),
          "'%s' could be the opposite of %s; say which, as in %s.allInstances()->select(%s->includes(self))"
              .formatted(name, all, first.getEContainingClass().getName(), first.getName()));
    }
    return ends.stream()
        .findFirst()
        .map(end -> declared.computeIfAbsent(end.reference(), key -> declare.apply(end)));
  }
}
