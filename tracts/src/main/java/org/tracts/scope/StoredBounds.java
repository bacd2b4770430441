package org.tracts.scope;

import java.util.List;
import org.tracts.model.Model;

/** The scope of a model that may have been drawn from the default values of another release. */
public final class StoredBounds {
  private static final String VALUES = "scope.values.";

  private StoredBounds() {}

  /** As {@link ScopeCheck#breaches}, with every value allowed where the tract gives none. */
  public static List<String> breaches(Scope scope, Model model) {
    List<String> given =
        scope.declared().values().keySet().stream()
            .map(member -> VALUES + member.name(scope.metamodel()) + ": ")
            .toList();
    return ScopeCheck.breaches(scope, model).stream()
        .filter(line -> !line.startsWith(VALUES) || given.stream().anyMatch(line::startsWith))
        .toList();
  }
}
