package org.tracts.diagnosis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.model.Submodel;
import org.tracts.ocl.OclValues;
import org.tracts.results.ObjectDiagram;
import org.tracts.results.ObjectDiagram.Box;
import org.tracts.results.ObjectDiagram.Line;
import org.tracts.results.ObjectDiagram.Role;

/** Chooses what a diagram shows of a model. */
public final class ObjectDiagrams {
  private static final int MAX_BOXES = 30;
  private static final int MAX_LINES = 80;

  private ObjectDiagrams() {}

  /** Of a large model it keeps the objects with a role, and then the first. */
  public static ObjectDiagram of(Model model, Function<EObject, Role> roles) {
    Map<EObject, Role> role =
        model.objects().stream().collect(Collectors.toMap(object -> object, roles));
    List<EObject> shown =
        model.objects().stream()
            .sorted(Comparator.comparing(role::get))
            .limit(MAX_BOXES)
            .sorted(Comparator.comparingInt(model::indexOf))
            .toList();
    List<Box> boxes = new ArrayList<>();
    List<Line> lines = new ArrayList<>();
    for (EObject object : shown) {
      List<String> values = new ArrayList<>();
      for (EStructuralFeature feature : Features.stored(object.eClass())) {
        List<String> written = new ArrayList<>();
        for (Object value : Features.values(object, feature)) {
          int to = shown.indexOf(value);
          if (feature instanceof EReference link && to >= 0 && lines.size() < MAX_LINES) {
            if (isDrawn(link, boxes.size(), to)) {
              lines.add(new Line(boxes.size(), to, link.getName(), link.isContainment()));
            }
          } else {
            written.add(OclValues.show(value));
          }
        }
        if (!written.isEmpty()) {
          values.add(Reasons.cut(feature.getName() + " = " + String.join(", ", written)));
        }
      }
      String path = object.eResource().getURIFragment(object);
      boxes.add(new Box(Submodel.className(object.eClass()), path, values, role.get(object)));
    }
    return new ObjectDiagram(boxes, lines, model.objects().size() - shown.size());
  }

  /** A pair of opposites is one line, from the container or else from the earlier object. */
  private static boolean isDrawn(EReference link, int from, int to) {
    return link.getEOpposite() == null || link.isContainment() || !link.isContainer() && from <= to;
  }
}
