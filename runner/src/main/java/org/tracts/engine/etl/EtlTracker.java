package org.tracts.engine.etl;

import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.epsilon.common.module.ModuleElement;
import org.eclipse.epsilon.eol.dom.Case;
import org.eclipse.epsilon.eol.dom.SwitchStatement;
import org.eclipse.epsilon.eol.types.EolModelElementType;
import org.tracts.feedback.ExpressionTracker;
import org.tracts.feedback.Feedback;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;

/** Turns the values of one run of an ETL module into feedback for the search. */
final class EtlTracker {
  /** Distances take memory, which a run that never ends must not use up. */
  private static final int MAX_VALUES = 500_000;

  private final EtlSites sites;
  private final ExpressionTracker tracker;
  private final Map<String, EClass> classes = new HashMap<>();
  private final Map<SwitchStatement, Object> switched = new IdentityHashMap<>();
  private int values;

  EtlTracker(List<ModuleElement> elements, EtlPoints points, Metamodel metamodel, Model source) {
    Set<String> features = new HashSet<>();
    for (EClass type : metamodel.classes()) {
      classes.put(type.getName(), type);
      type.getEAllStructuralFeatures().forEach(feature -> features.add(feature.getName()));
    }
    sites = new EtlSites(elements, points, features);
    tracker = new ExpressionTracker(sites.all(), new Feedback(), 0);
    tracker.begin(source::indexOf);
  }

  void ended(ModuleElement element, Object value) {
    int site = sites.number(element);
    if (site < 0 || values == MAX_VALUES) {
      return;
    }
    values++;
    tracker.evaluated(
        site,
        value instanceof EolModelElementType type && classes.containsKey(type.getTypeName())
            ? classes.get(type.getTypeName())
            : value);
    if (element.getParent() instanceof SwitchStatement choice) {
      switched.put(choice, value);
    } else if (element.getParent() instanceof Case branch && element == branch.getCondition()) {
      tracker.evaluated(
          sites.number(branch), Objects.equals(switched.get(branch.getParent()), value));
    }
  }

  Feedback.Report report(boolean crashed) {
    return tracker.report(crashed);
  }
}
