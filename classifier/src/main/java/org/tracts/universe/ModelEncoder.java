package org.tracts.universe;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.tracts.circuit.PartialEvaluator;
import org.tracts.circuit.Slot;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.scope.Range;

/** Reads a model, which need not be valid, into the slots of a layout with its object counts. */
public final class ModelEncoder {
  /** Stands for a slot to which the model gives none of its options. */
  public static final int OPEN = PartialEvaluator.OPEN;

  private final SlotLayout layout;
  private final List<EObject> objects = new ArrayList<>();
  private final Map<EObject, Atom> atoms = new HashMap<>();

  /** The atoms of each class stand for its objects in document order. */
  public ModelEncoder(SlotLayout layout, Model model) {
    this.layout = layout;
    for (EClass type : layout.scope().classes()) {
      model.objects().stream().filter(object -> object.eClass() == type).forEach(objects::add);
    }
    layout.atoms().forEach(atom -> atoms.put(objects.get(atom.index()), atom));
  }

  /** The object that a slot belongs to. */
  public EObject owner(Slot slot) {
    return objects.get(slot.role().object());
  }

  /** For each slot the index of its option, or {@link #OPEN}. */
  public int[] values() {
    return layout.slots().stream().mapToInt(this::value).toArray();
  }

  private int value(Slot slot) {
    Slot.Role role = slot.role();
    return switch (role.kind()) {
      case EXISTS, RANK, SWITCH -> OPEN;
      case CONTAINER -> slot.options().indexOf(place(owner(slot)));
      case TARGET -> slot.options().indexOf(atoms.get(owner(slot).eGet(role.feature())));
      case LINK -> held(slot).contains(objects.get(role.other())) ? 1 : 0;
      case LENGTH -> {
        Range lengths = layout.lengths(owner(slot).eClass(), (EAttribute) role.feature());
        yield slot.options().indexOf(held(slot).size() - lengths.min());
      }
      case VALUE -> {
        if (role.other() < 0) {
          yield slot.options().indexOf(owner(slot).eGet(role.feature()));
        }
        yield role.other() < held(slot).size()
            ? slot.options().indexOf(held(slot).get(role.other()))
            : OPEN;
      }
    };
  }

  private List<?> held(Slot slot) {
    return Features.values(owner(slot), slot.role().feature());
  }

  private ContainmentPlace place(EObject object) {
    return object.eContainer() == null
        ? null
        : new ContainmentPlace(atoms.get(object.eContainer()), object.eContainmentFeature());
  }
}
