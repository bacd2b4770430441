package org.tracts.exhaustive;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.circuit.LinkRow;
import org.tracts.circuit.PartialEvaluator;
import org.tracts.circuit.Slot;
import org.tracts.graph.CanonicalForm;
import org.tracts.graph.Graph;
import org.tracts.symmetry.InterchangeableValues;
import org.tracts.symmetry.ModelEquivalence;
import org.tracts.universe.Atom;
import org.tracts.universe.ContainmentPlace;
import org.tracts.universe.SlotLayout;

/**
 * A model under construction, as values of slots and as a graph. Each decision adds an edge, even
 * one for nothing, so drafts with isomorphic graphs have the same decisions left to make.
 */
final class PartialModel {
  /** A point to come back to. */
  record Mark(int vertices, int edges) {}

  private enum Edge {
    LINK,
    NO_LINK,
    VALUE,
    TOKEN,
    LENGTH,
    POSITION
  }

  private record Label(Edge edge, EStructuralFeature feature, int value, int place) {}

  final SlotLayout layout;
  final int[] values;
  private final ModelEquivalence equivalence;
  private final Graph graph = new Graph();
  private final Map<Label, Integer> labels = new HashMap<>();

  /** For each kind of interchangeable values, the vertices of those in use. */
  private final List<List<Integer>> tokens = new ArrayList<>();

  PartialModel(SlotLayout layout, ModelEquivalence equivalence) {
    this.layout = layout;
    this.equivalence = equivalence;
    this.values = new int[layout.slots().size()];
    Arrays.fill(values, PartialEvaluator.OPEN);
    List<EClass> classes = layout.scope().classes();
    layout.atoms().forEach(atom -> graph.vertex(-1 - classes.indexOf(atom.type())));
    equivalence.tokens().sizes().forEach(size -> tokens.add(new ArrayList<>()));
  }

  Mark mark() {
    return new Mark(graph.vertices(), graph.edges());
  }

  void backTo(Mark mark) {
    graph.truncate(mark.vertices(), mark.edges());
    tokens.forEach(used -> used.removeIf(vertex -> vertex >= mark.vertices()));
  }

  CanonicalForm form() {
    return graph.canonicalForm();
  }

  /** How many models with numbered objects and values a finished draft of this form stands for. */
  BigInteger labellings(CanonicalForm form) {
    BigInteger all = BigInteger.ONE;
    Map<EClass, Long> met = new HashMap<>();
    for (Atom atom : layout.atoms()) {
      all = all.multiply(BigInteger.valueOf(met.merge(atom.type(), 1L, Long::sum)));
    }
    for (int kind = 0; kind < tokens.size(); kind++) {
      for (int used = 0; used < tokens.get(kind).size(); used++) {
        all = all.multiply(BigInteger.valueOf(equivalence.tokens().sizes().get(kind) - used));
      }
    }
    return all.divide(form.automorphisms());
  }

  /** False if the option leaves a bound, or only repeats an earlier one. */
  boolean set(Slot slot, int option) {
    values[slot.id()] = option;
    Slot.Role role = slot.role();
    int atom = role.object();
    if (role.kind() == Slot.Kind.VALUE) {
      return setValue(slot, option);
    } else if (role.kind() == Slot.Kind.LENGTH) {
      edge(atom, new Label(Edge.LENGTH, role.feature(), option, 0), atom);
    } else if (role.kind() == Slot.Kind.LINK) {
      Label label = new Label(option == 1 ? Edge.LINK : Edge.NO_LINK, role.feature(), 0, 0);
      edge(atom, label, role.other());
      if (((EReference) role.feature()).getEOpposite() == role.feature() && role.other() != atom) {
        edge(role.other(), label, atom);
      }
      return slot.row() == null || isInBounds(slot.row());
    } else if (slot.options().value(option) instanceof ContainmentPlace place) {
      edge(place.owner().index(), new Label(Edge.LINK, place.feature(), 0, 0), atom);
    } else if (slot.options().value(option) instanceof Atom target) {
      edge(atom, new Label(Edge.LINK, role.feature(), 0, 0), target.index());
    } else {
      edge(atom, new Label(Edge.NO_LINK, role.feature(), 0, 0), atom);
    }
    return true;
  }

  private boolean setValue(Slot slot, int option) {
    int atom = slot.role().object();
    EAttribute attribute = (EAttribute) slot.role().feature();
    int place = slot.role().other();
    if (place >= 0 && !equivalence.ordered(attribute)) {
      // A list's slots are made one after the other. In a bag the copies of a value are numbered.
      place =
          (int)
              Arrays.stream(values, slot.id() - place, slot.id())
                  .filter(other -> other == option)
                  .count();
    }
    Optional<InterchangeableValues.Token> token =
        equivalence.tokens().of(attribute, slot.options().value(option));
    if (token.isEmpty()) {
      edge(atom, new Label(Edge.VALUE, attribute, option, place), atom);
      return true;
    }
    List<Integer> used = tokens.get(token.get().kind());
    if (token.get().rank() > used.size()) {
      return false;
    }
    if (token.get().rank() == used.size()) {
      used.add(graph.vertex(token.get().kind()));
    }
    edge(atom, new Label(Edge.TOKEN, attribute, 0, place), used.get(token.get().rank()));
    return true;
  }

  private boolean isInBounds(LinkRow row) {
    long there = row.links().stream().filter(link -> values[link.id()] == 1).count();
    long possible = row.links().stream().filter(link -> values[link.id()] != 0).count();
    return there <= row.range().max() && possible >= row.range().min();
  }

  /** Whether the slot is no element beyond the end of its list, whose length is decided. */
  boolean isUsed(Slot slot) {
    Slot.Role role = slot.role();
    return role.kind() != Slot.Kind.VALUE
        || role.other() < 0
        || role.other()
            < values[slot.id() - role.other() - 1]
                + layout
                    .lengths(layout.atoms().get(role.object()).type(), (EAttribute) role.feature())
                    .min();
  }

  void place(int owner, EReference reference, int position, int target) {
    edge(owner, new Label(Edge.POSITION, reference, 0, position), target);
  }

  private void edge(int from, Label label, int to) {
    graph.edge(from, labels.computeIfAbsent(label, fresh -> labels.size()), to);
  }
}
