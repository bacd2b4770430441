package org.tracts.feedback;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.common.util.Enumerator;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;

/**
 * What a model shows, as goals: its classes, how many entries each feature has on them, and its
 * Booleans and literals. It stands in for coverage where the code cannot be seen. Threads may share
 * it.
 */
public final class ModelShape {
  /** None, one and many; then false and true, or the first few literals. */
  private static final int PER_FEATURE = 16;

  private static final int SIZES = 3;

  private record Layout(int first, List<EStructuralFeature> features) {}

  private final Map<EClass, Layout> layouts = new HashMap<>();
  private int goals;

  public ModelShape(Metamodel metamodel) {
    for (EClass type : metamodel.concreteClasses()) {
      Layout layout = new Layout(goals, Features.stored(type));
      layouts.put(type, layout);
      goals += 1 + PER_FEATURE * layout.features().size();
    }
  }

  public int goals() {
    return goals;
  }

  /** Reports the model's goals, numbered from {@code firstGoal}. */
  public void report(Model model, Feedback feedback, int firstGoal, float weight) {
    for (EObject object : model.objects()) {
      Layout layout = layouts.get(object.eClass());
      if (layout == null) {
        continue;
      }
      int goal = firstGoal + layout.first();
      feedback.reach(goal++, weight);
      for (EStructuralFeature feature : layout.features()) {
        List<?> values = Features.unresolvedValues(object, feature);
        feedback.reach(goal + Math.min(SIZES - 1, values.size()), weight);
        for (Object value : values) {
          int choice =
              value instanceof Boolean truth
                  ? Boolean.compare(truth, false)
                  : value instanceof Enumerator literal ? literal.getValue() : -1;
          if (value instanceof Boolean || value instanceof Enumerator) {
            feedback.reach(goal + SIZES + Math.floorMod(choice, PER_FEATURE - SIZES), weight);
          }
        }
        goal += PER_FEATURE;
      }
    }
  }
}
