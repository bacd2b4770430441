package org.tracts.io;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.InternalEObject;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.ecore.util.InternalEList;
import org.tracts.input.Limit;
import org.tracts.input.TextFile;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.model.Submodel;

/**
 * Makes one model of a file and of the files in which it keeps some of its parts, so that all that
 * follows sees the whole.
 */
final class PartFiles {
  /** A containment whose part the file gives as a link. */
  record Slot(EObject whole, EReference containment, InternalEObject proxy) {}

  private final XmiResource main;
  private final Map<URI, XmiResource> files = new LinkedHashMap<>();
  private final Map<Slot, EObject> parts = new LinkedHashMap<>();

  private PartFiles(XmiResource main) {
    this.main = main;
  }

  /** Moves the parts into the resource, and returns the files that they came from. */
  static List<XmiResource> join(XmiResource main) {
    PartFiles joining = new PartFiles(main);
    Deque<Slot> open = new ArrayDeque<>(main.slots());
    while (!open.isEmpty()) {
      joining.fill(open.remove(), open);
    }
    if (!joining.parts.isEmpty()) {
      joining.move();
    }
    return List.copyOf(joining.files.values());
  }

  /** A part that is not there stays a proxy, which conformance reports. */
  private void fill(Slot slot, Deque<Slot> open) {
    ResourceSet set = main.getResourceSet();
    URI uri = set.getURIConverter().normalize(slot.proxy().eProxyURI().trimFragment());
    if (!files.containsKey(uri)) {
      // A file that is open already is another model, such as the source of this target.
      if (!uri.isFile()
          || set.getResource(uri, false) != null
          || !set.getURIConverter().exists(uri, null)) {
        return;
      }
      XmiResource file = new XmiResource(uri);
      set.getResources().add(file);
      file.submodels().expect(Stream.ofNullable(Submodel.of(slot.whole().eClass())).toList());
      file.parse(TextFile.bytes(Path.of(uri.toFileString()), Limit.XML_BYTES));
      files.put(uri, file);
      open.addAll(file.slots());
    }
    EObject part = EcoreUtil.resolve(slot.proxy(), set);
    if (!part.eIsProxy()) {
      parts.put(slot, part);
    }
  }

  private void move() {
    // Links go by paths, which hold only while each object is in its own file.
    Stream.concat(Stream.of(main), files.values().stream())
        .flatMap(file -> new Model(file.getContents()).objects().stream())
        .toList()
        .forEach(object -> object.eCrossReferences().forEach(EObject::eClass));
    files.values().forEach(main::takeRecords);
    Set<EObject> moved = new HashSet<>();
    parts.forEach(
        (slot, part) -> {
          if (!Features.mayHold(slot.whole(), slot.containment(), part)) {
            main.defects().wrongClass(slot.whole(), slot.containment(), part);
          } else if (!moved.add(part)
              || EcoreUtil.isAncestor(part, slot.whole())
              || ((InternalEObject) part).eDirectResource() == null) {
            main.defects()
                .add(
                    slot.whole(),
                    slot.containment(),
                    "would put an object into a second container, or into itself");
          } else {
            put(slot, part);
          }
        });
  }

  private static void put(Slot slot, EObject part) {
    ((InternalEObject) part).eDirectResource().getContents().remove(part);
    if (!slot.containment().isMany()) {
      slot.whole().eSet(slot.containment(), part);
      return;
    }
    InternalEList<Object> entries =
        (InternalEList<Object>) Features.list(slot.whole(), slot.containment());
    int at = entries.basicIndexOf(slot.proxy());
    if (at >= 0) {
      entries.setUnique(at, part);
    }
  }
}
