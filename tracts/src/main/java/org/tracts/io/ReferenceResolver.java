package org.tracts.io;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.InternalEObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.model.Features;
import org.tracts.model.ReaderDefects;

/**
 * Sets the references of a file's objects once all are read, in linear time. EMF sets them one by
 * one, so that a later entry silently undoes an earlier one; here each contradiction is a defect. A
 * file may give a link at either of its ends, or at both.
 */
final class ReferenceResolver {
  // A record's own equals and hashCode are slow without the optimising compiler.
  private record End(EObject owner, EReference reference) {
    @Override
    public boolean equals(Object other) {
      return other instanceof End end && end.owner == owner && end.reference == reference;
    }

    @Override
    public int hashCode() {
      return 31 * owner.hashCode() + reference.hashCode();
    }
  }

  /** One entry in the file: a URI fragment, or else an object, which may be a proxy. */
  private record Entry(String fragment, EObject object) {}

  private record Link(End from, EObject to) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Link link && link.to == to && link.from.equals(from);
    }

    @Override
    public int hashCode() {
      return 31 * from.hashCode() + to.hashCode();
    }

    Link reversed() {
      return new Link(new End(to, from.reference().getEOpposite()), from.owner());
    }
  }

  private final Resource resource;
  private final ReaderDefects defects = new ReaderDefects();
  private final Map<End, List<Entry>> stated = new LinkedHashMap<>();

  /** The to-one ends that the file leaves out, and that an opposite has filled. */
  private final Set<End> filled = new HashSet<>();

  /** How often the file gives each link, apart from a one-way link that stands alone. */
  private final Map<Link, Integer> counts = new HashMap<>();

  /** The links that the file gives only at their other end. */
  private final Set<Link> completed = new HashSet<>();

  private final Map<String, EObject> byFragment = new HashMap<>();
  private final Function<String, EObject> lookUp;
  private End lastEnd;
  private List<Entry> lastEntries;

  ReferenceResolver(Resource resource) {
    lookUp = resource::getEObject;
    this.resource = resource;
  }

  void add(EObject owner, EReference reference, String fragment) {
    entries(owner, reference).add(new Entry(fragment, null));
  }

  void add(EObject owner, EReference reference, EObject target) {
    entries(owner, reference).add(new Entry(null, target));
  }

  private List<Entry> entries(EObject owner, EReference reference) {
    // A file gives the entries of one end in a row.
    if (lastEnd == null || lastEnd.owner() != owner || lastEnd.reference() != reference) {
      lastEnd = new End(owner, reference);
      lastEntries = stated.computeIfAbsent(lastEnd, end -> new ArrayList<>(2));
    }
    return lastEntries;
  }

  /** Sets every link that can be set, and returns what is wrong with the others. */
  ReaderDefects link() {
    List<Link> links = new ArrayList<>();
    stated.forEach((end, entries) -> resolve(end, entries, links));
    List<Link> implied = new ArrayList<>();
    Set<EObject> adopted = new HashSet<>();
    for (Link link : links) {
      EReference reference = link.from().reference();
      if (reference.isContainment()) {
        contain(link.from(), link.to(), link, adopted);
      } else if (reference.isContainer()) {
        contain(link.reversed().from(), link.from().owner(), link, adopted);
      } else if (reference.getEOpposite() == null) {
        set(link);
      } else if (pair(link)) {
        implied.add(link.reversed());
      }
    }
    implied.forEach(this::set);
    if (!adopted.isEmpty()) {
      resource.getContents().removeAll(adopted);
    }
    return defects;
  }

  private void resolve(End end, List<Entry> entries, List<Link> links) {
    EReference reference = end.reference();

    if (!reference.isMany() && entries.size() > 1) {
      defects.tooMany(end.owner(), reference);
    }
    for (int i = reference.isMany() ? 0 : entries.size() - 1; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      String fragment = entry.object() == null ? entry.fragment() : localFragment(entry.object());
      EObject target = fragment == null ? entry.object() : find(fragment);
      if (target == null) {
        defects.add(
            end.owner(), reference, "refers to '" + fragment + "', which is not in the file");
      } else if (!Features.mayHold(end.owner(), reference, target)) {
        defects.wrongClass(end.owner(), reference, target);
      } else if ((!reference.isMany() || entries.size() == 1) && reference.getEOpposite() == null
          || counts.merge(new Link(end, target), 1, Integer::sum) == 1
          || Features.mayRepeat(reference)) {
        links.add(new Link(end, target));
      } else if (reference.getEOpposite() != reference || target != end.owner()) {
        // EMF itself writes an object twice that is linked to itself by its own opposite.
        defects.add(
            end.owner(),
            reference,
            ReaderDefects.Kind.HARMLESS,
            "is unique, and lists an object twice");
      }
    }
  }

  /** Null unless the object is a proxy for one of this file. */
  private String localFragment(EObject object) {
    URI uri = ((InternalEObject) object).eProxyURI();
    return uri != null
            && (uri.isCurrentDocumentReference() || uri.trimFragment().equals(resource.getURI()))
        ? uri.fragment()
        : null;
  }

  private EObject find(String fragment) {
    try {
      return byFragment.computeIfAbsent(fragment, lookUp);
    } catch (RuntimeException malformedPath) {
      return null;
    }
  }

  /** A reference may put a root into a container, or repeat where an object is nested. */
  private void contain(End whole, EObject part, Link stating, Set<EObject> adopted) {
    EReference containment = whole.reference();
    if (part.eContainer() == whole.owner() && part.eContainmentFeature() == containment) {
      return;
    }
    if (part.eContainer() != null || EcoreUtil.isAncestor(part, whole.owner())) {
      defects.add(
          stating.from().owner(),
          stating.from().reference(),
          "would put an object into a second container, or into itself");
    } else if (whole.owner().eIsProxy()) {
      part.eSet(containment.getEOpposite(), whole.owner());
    } else if (containment.isMany()) {
      Features.list(whole.owner(), containment).add(part);
      adopted.add(part);
    } else if (whole.owner().eGet(containment, false) != null) {
      defects.tooMany(whole.owner(), containment);
    } else {
      whole.owner().eSet(containment, part);
      adopted.add(part);
    }
  }

  /**
   * Sets the stated end if the other can have the link, and tells whether that is still to be set.
   */
  private boolean pair(Link link) {
    Link back = link.reversed();
    EReference opposite = back.from().reference();
    if (counts.containsKey(back)) {
      if (Features.mayRepeat(opposite)
          && Features.mayRepeat(link.from().reference())
          && !counts.get(link).equals(counts.get(back))) {
        disagree(link, ReaderDefects.Kind.OTHER);
      }
      set(link);
      return false;
    }
    if (stated.containsKey(back.from())) {
      // A list that only leaves the link out has room for it.
      disagree(link, opposite.isMany() ? ReaderDefects.Kind.HARMLESS : ReaderDefects.Kind.OTHER);
      if (!opposite.isMany()) {
        return false;
      }
    }
    boolean first = completed.add(back);
    if (first && !opposite.isMany() && !filled.add(back.from())) {
      defects.tooMany(link.to(), opposite);
      return false;
    }
    set(link);
    return first || Features.mayRepeat(opposite);
  }

  private void disagree(Link link, ReaderDefects.Kind kind) {
    EReference reference = link.from().reference();
    defects.add(
        link.from().owner(),
        reference,
        kind,
        "refers to an object whose '" + reference.getEOpposite().getName() + "' disagrees");
  }

  /** Sets one end, and leaves the other alone. */
  private void set(Link link) {
    InternalEObject owner = (InternalEObject) link.from().owner();
    EReference reference = link.from().reference();
    if (reference.getEOpposite() != null) {
      owner.eInverseAdd(
          (InternalEObject) link.to(), owner.eClass().getFeatureID(reference), null, null);
    } else if (reference.isMany()) {
      Features.append(owner, reference, link.to());
    } else {
      owner.eSet(reference, link.to());
    }
  }
}
