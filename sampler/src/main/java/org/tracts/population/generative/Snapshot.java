package org.tracts.population.generative;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EReference;

/**
 * A model or a subtree as it was once, to be pasted into drafts. It never changes, so threads may
 * share it. Each container comes before its parts, and the objects of a subtree stand together.
 */
public final class Snapshot {
  /**
   * @param container its index, or -1
   * @param content an object in no draft, with the values
   */
  private record Node(int container, EReference containment, DraftObject content) {}

  /** A link between two nodes. */
  private record Edge(int source, EReference reference, int target) {}

  private final List<Node> nodes = new ArrayList<>();
  private final List<Edge> edges = new ArrayList<>();

  /** Of these objects, which are in document order, and of the links among them. */
  Snapshot(List<DraftObject> objects) {
    Map<DraftObject, Integer> indexes = new IdentityHashMap<>(objects.size());
    for (DraftObject object : objects) {
      indexes.put(object, nodes.size());
      nodes.add(
          new Node(
              indexes.getOrDefault(object.container, -1),
              object.container == null ? null : object.containment.reference(),
              object.content()));
    }
    for (DraftObject source : objects) {
      for (LinkType link : source.type.links) {
        for (DraftObject target :
            link.isContainment() ? List.<DraftObject>of() : source.targets(link)) {
          if (indexes.containsKey(target) && link.leads(link.opposite(target))) {
            edges.add(new Edge(indexes.get(source), link.reference(), indexes.get(target)));
          }
        }
      }
    }
  }

  public int size() {
    return nodes.size();
  }

  ObjectType type(int index) {
    return nodes.get(index).content().type;
  }

  /** How many objects the subtree of this one has. */
  public int subtreeSize(int index) {
    int end = index + 1;
    while (end < size() && nodes.get(end).container() >= index) {
      end++;
    }
    return end - index;
  }

  /** The objects whose subtrees lie in this stretch. */
  public List<Integer> subtreesWithin(int from, int end) {
    return IntStream.range(from, end).filter(i -> i + subtreeSize(i) <= end).boxed().toList();
  }

  /** Fills an empty draft with all of it, and gives the objects in order. */
  List<DraftObject> restore(DraftModel draft) {
    List<DraftObject> copies = new ArrayList<>(size());
    for (Node node : nodes) {
      DraftObject copy =
          create(draft, node, node.container() < 0 ? null : copies.get(node.container()));
      copy.adopt(node.content());
      copy.given = node.content().given;
      copy.salt = node.content().salt;
      copies.add(copy);
    }
    for (Edge edge : edges) {
      DraftObject source = copies.get(edge.source());
      LinkType link = source.type.linksByFeature.get(edge.reference());
      DraftObject target = copies.get(edge.target());
      // A reference that is its own opposite is listed from both ends.
      if (link.opposite(target) != link || !source.targets(link).contains(target)) {
        draft.connect(source, link, target);
      }
    }
    draft.incomplete.clear();
    return copies;
  }

  private static DraftObject create(DraftModel draft, Node node, DraftObject container) {
    LinkType containment =
        container == null ? null : container.type.linksByFeature.get(node.containment());
    return container != null && containment == null
        ? null
        : draft.create(node.content().type, container, containment);
  }

  /**
   * Gives a new object the values, parts and inner links of the subtree at {@code index}, as far as
   * its class and the bounds allow, in the current transaction.
   *
   * @return the copy of each object of the subtree, or null where it has none
   */
  List<DraftObject> paste(int index, DraftObject top, DraftModel draft) {
    int end = index + subtreeSize(index);
    List<DraftObject> copies = new ArrayList<>(List.of(top));
    top.adopt(nodes.get(index).content());
    for (Node node : nodes.subList(index + 1, end)) {
      DraftObject container = copies.get(node.container() - index);
      DraftObject copy = container == null ? null : create(draft, node, container);
      if (copy != null) {
        copy.adopt(node.content());
      }
      copies.add(copy);
    }
    for (Edge edge : edges) {
      if (Math.min(edge.source(), edge.target()) >= index
          && Math.max(edge.source(), edge.target()) < end) {
        draft.link(
            copies.get(edge.source() - index), edge.reference(), copies.get(edge.target() - index));
      }
    }
    return copies;
  }
}
