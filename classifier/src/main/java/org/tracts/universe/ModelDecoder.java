package org.tracts.universe;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.eclipse.emf.common.util.EList;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.circuit.Slot;
import org.tracts.circuit.SlotDomain;
import org.tracts.judge.StoredValues;
import org.tracts.model.Features;

/** Turns the values of a layout's slots into a model. Orders that no slot holds are drawn here. */
public final class ModelDecoder {
  private final SlotLayout layout;
  private final int[] values;
  private final RandomGenerator random;
  private final EObject[] objects;
  private final List<Map<EReference, List<Atom>>> links = new ArrayList<>();

  private ModelDecoder(SlotLayout layout, int[] values, RandomGenerator random) {
    this.layout = layout;
    this.values = values;
    this.random = random;
    this.objects = new EObject[layout.atoms().size()];
  }

  /** The roots of the model. */
  public static List<EObject> assemble(SlotLayout layout, int[] values, RandomGenerator random) {
    List<EObject> roots = new ModelDecoder(layout, values, random).roots();
    StoredValues.update(layout.scope().definitions(), roots);
    return roots;
  }

  /** The object of each atom of a layout with fixed counts, with nothing left to chance. */
  public static List<EObject> objects(SlotLayout layout, int[] values) {
    ModelDecoder decoder = new ModelDecoder(layout, values, null);
    decoder.roots();
    return List.of(decoder.objects);
  }

  private List<EObject> roots() {
    BitSet absent = new BitSet();
    for (Slot slot : layout.slots()) {
      if (slot.role().kind() == Slot.Kind.EXISTS && values[slot.id()] == 0) {
        absent.set(slot.role().object());
      }
    }
    List<Atom> atoms = new ArrayList<>();
    for (Atom atom : layout.atoms()) {
      links.add(new LinkedHashMap<>());
      if (!absent.get(atom.index())) {
        objects[atom.index()] = EcoreUtil.create(atom.type());
        atoms.add(atom);
        atom.type().getEAllReferences().forEach(reference -> linkOutside(atom, reference));
      }
    }
    for (Slot slot : layout.slots()) {
      if (slot.role().kind() != Slot.Kind.SWITCH && !absent.get(slot.role().object())) {
        fill(slot);
      }
    }
    List<EObject> roots = new ArrayList<>();
    shuffle(atoms);
    for (Atom atom : atoms) {
      Slot container = layout.container(atom);
      if (container.options().value(values[container.id()]) instanceof ContainmentPlace place) {
        add(place.owner(), place.feature(), atom);
      } else {
        roots.add(objects[atom.index()]);
      }
    }
    for (Atom atom : atoms) {
      links.get(atom.index()).forEach((reference, targets) -> order(atom, reference, targets));
      atom.type().getEAllReferences().forEach(reference -> linkToLibrary(atom, reference));
    }
    return roots;
  }

  /** The solver knows only of the targets inside the model. */
  private void linkToLibrary(Atom atom, EReference reference) {
    List<EObject> library = layout.scope().metamodel().libraryTargets(atom.type(), reference);
    if (!library.isEmpty()
        && objects[atom.index()].eGet(reference) == null
        && layout.scope().links(atom.type(), reference).max() > 0) {
      objects[atom.index()].eSet(reference, library.get(random.nextInt(library.size())));
    }
  }

  private void linkOutside(Atom atom, EReference reference) {
    List<EObject> outside = new ArrayList<>(layout.scope().metamodel().externalTargets(reference));
    outside.removeIf(target -> !Features.accepts(atom.type(), reference, target.eClass()));
    if (!outside.isEmpty() && Features.isStored(atom.type(), reference)) {
      shuffle(outside);
      List<EObject> chosen =
          outside.subList(
              0, Math.min(outside.size(), layout.scope().links(atom.type(), reference).min()));
      objects[atom.index()].eSet(
          reference, reference.isMany() ? chosen : chosen.isEmpty() ? null : chosen.get(0));
    }
  }

  private void fill(Slot slot) {
    Slot.Role role = slot.role();
    Atom atom = layout.atoms().get(role.object());
    int index = values[slot.id()];
    if (role.kind() == Slot.Kind.VALUE && role.other() < 0) {
      if (slot.options() instanceof SlotDomain.Shared shared) {
        shared.domain().assign(objects[atom.index()], (EAttribute) role.feature(), index, random);
      }
    } else if (role.kind() == Slot.Kind.LENGTH) {
      EAttribute attribute = (EAttribute) role.feature();
      int length = index + layout.lengths(atom.type(), attribute).min();
      for (Slot element : layout.values(atom, attribute).subList(1, length + 1)) {
        Features.list(objects[atom.index()], attribute)
            .add(element.options().value(values[element.id()]));
      }
    } else if (role.kind() == Slot.Kind.TARGET
        && slot.options().value(index) instanceof Atom target) {
      add(atom, (EReference) role.feature(), target);
    } else if (role.kind() == Slot.Kind.LINK && index == 1) {
      add(atom, (EReference) role.feature(), layout.atoms().get(role.other()));
    }
  }

  /** EMF sets the opposite end, in the order of these calls; both lists are ordered afterwards. */
  private void add(Atom from, EReference reference, Atom to) {
    EReference opposite = reference.getEOpposite();
    boolean forwards = reference.isChangeable();
    EObject owner = objects[(forwards ? from : to).index()];
    EObject target = objects[(forwards ? to : from).index()];
    EReference end = forwards ? reference : opposite;
    if (end.isMany()) {
      Features.list(owner, end).add(target);
    } else {
      owner.eSet(end, target);
    }
    note(from, reference, to);
    if (opposite != null && (opposite != reference || !from.equals(to))) {
      note(to, opposite, from);
    }
  }

  private void note(Atom from, EReference reference, Atom to) {
    if (reference.isMany()) {
      links.get(from.index()).computeIfAbsent(reference, r -> new ArrayList<>()).add(to);
    }
  }

  private void order(Atom owner, EReference reference, List<Atom> targets) {
    Map<Atom, Slot> ranks = layout.ranksIfRead(owner, reference);
    if (targets.size() < 2 || ranks == null && reference.isContainment()) {
      return;
    }
    if (ranks == null) {
      shuffle(targets);
    } else {
      targets.sort(Comparator.comparingInt(target -> values[ranks.get(target).id()]));
    }
    EList<Object> list = Features.list(objects[owner.index()], reference);
    for (int i = 0; i < targets.size(); i++) {
      list.move(i, objects[targets.get(i).index()]);
    }
  }

  private void shuffle(List<?> atoms) {
    for (int i = atoms.size() - 1; random != null && i > 0; i--) {
      Collections.swap(atoms, i, random.nextInt(i + 1));
    }
  }
}
