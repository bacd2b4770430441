package org.tracts.model;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.InternalEList;

/** The steps by name that paths in Ecore and UML files have, as in {@code //Book/title}. */
public final class NamedParts {
  private static final Pattern NUMBERED = Pattern.compile("(.*)\\.(\\d{1,9})");

  private NamedParts() {}

  /** The part at a step, or null. Of several parts with one name, the second is {@code name.1}. */
  public static EObject at(EObject owner, String segment) {
    Matcher numbered = NUMBERED.matcher(segment);
    String step = numbered.matches() ? numbered.group(1) : segment;
    boolean source = step.length() > 1 && step.startsWith("%") && step.endsWith("%");
    String decoded =
        source ? "%" + URI.decode(step.substring(1, step.length() - 1)) + "%" : URI.decode(step);
    return all(owner, decoded).stream()
        .skip(numbered.matches() ? Integer.parseInt(numbered.group(2)) : 0)
        .findFirst()
        .orElse(null);
  }

  /** Its name, or an annotation's source between percent signs; null if it has neither. */
  static String step(EObject part) {
    if (part.eClass().getEStructuralFeature("name") instanceof EAttribute name) {
      return part.eGet(name) instanceof String text ? text : null;
    }
    return part.eClass().getEStructuralFeature("source") instanceof EAttribute source
        ? "%" + part.eGet(source) + "%"
        : null;
  }

  static List<EObject> all(EObject owner, String step) {
    List<EObject> found = new ArrayList<>(1);
    for (EObject part : ((InternalEList<EObject>) owner.eContents()).basicList()) {
      if (step.equals(step(part))) {
        found.add(part);
      }
    }
    return found;
  }
}
