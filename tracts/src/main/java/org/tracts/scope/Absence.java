package org.tracts.scope;

import java.util.Map;
import java.util.Objects;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.util.ExtendedMetaData;
import org.tracts.model.JavaValues;

/**
 * The ways in which an attribute is by default drawn without a value of its own.
 *
 * @param fallback what it reads as while it is not set
 * @param stated whether the metamodel states that default, and does not leave it to the type
 * @param leftOut whether it may be left out
 * @param unsettable whether being left out differs from being set to the default
 * @param nil whether it may be set to null, where that differs from being left out
 */
record Absence(Object fallback, boolean stated, boolean leftOut, boolean unsettable, boolean nil) {
  private static final double UNSET = 0.15;
  private static final double RARE = 0.05;

  static Absence of(EAttribute attribute, boolean required) {
    Object fallback = attribute.isMany() ? null : attribute.getDefaultValue();
    boolean leftOut = !required && !attribute.isMany() && (fallback == null || !attribute.isID());
    int form = ExtendedMetaData.INSTANCE.getFeatureKind(attribute);
    // EMF saves a null beside a default only if it is unsettable, so no real file has another.
    // A schema's attribute is never nil, and its element is known to be nillable only if nothing
    // else made it unsettable.
    boolean nillable =
        form == ExtendedMetaData.UNSPECIFIED_FEATURE
            ? attribute.isUnsettable()
            : form == ExtendedMetaData.ELEMENT_FEATURE
                && fallback == null
                && attribute.isUnsettable();
    return new Absence(
        fallback,
        attribute.getDefaultValueLiteral() != null && !attribute.isID(),
        leftOut,
        leftOut && attribute.isUnsettable(),
        leftOut && nillable && mayBeNull(attribute));
  }

  /**
   * Whether a file can give it as {@code xsi:nil}. EMF turns an enumeration's null into its
   * default.
   */
  static boolean mayBeNull(EAttribute attribute) {
    Class<?> javaClass = attribute.getEAttributeType().getInstanceClass();
    return !attribute.isMany()
        && !attribute.isRequired()
        && !attribute.isID()
        && !(attribute.getEType() instanceof EEnum)
        && attribute.getEAttributeType().isSerializable()
        && (javaClass == null || !javaClass.isPrimitive());
  }

  /** These values and the absent ones. */
  Domain domain(Literals parser, Map<Object, Double> shares, int fresh) {
    Object key = JavaValues.key(fallback);
    double set =
        shares.entrySet().stream()
            .filter(entry -> Objects.equals(JavaValues.key(entry.getKey()), key))
            .mapToDouble(Map.Entry::getValue)
            .sum();
    boolean written = fallback == null ? nil : isValue(parser);
    if (set == 0 && written && (unsettable || stated && !leftOut)) {
      set = unsettable ? RARE : UNSET;
      shares.put(fallback, set);
    }
    boolean unset = leftOut && (unsettable || set == 0);
    if (unset) {
      shares.merge(fallback, UNSET, Double::sum);
    }
    if (nil && fallback != null) {
      shares.put(null, UNSET);
    }
    Domain domain = Domain.of(parser.facets().type(), shares, fresh);
    return unset ? domain.leavingUnset(fallback, UNSET / (UNSET + set)) : domain;
  }

  /** The default of a type may lie outside its facets, as 0 does for a year. */
  private boolean isValue(Literals parser) {
    return parser.facets().type().isSerializable()
        && parser.facets().type().isInstance(fallback)
        && (fallback instanceof Character || parser.accepts(Literals.text(fallback)));
  }
}
