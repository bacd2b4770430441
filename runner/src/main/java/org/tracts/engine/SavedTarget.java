package org.tracts.engine;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.input.Limit;
import org.tracts.io.XmiResource;
import org.tracts.model.Features;
import org.tracts.model.Model;

/**
 * A target as XMI, with the faults that its file cannot show.
 *
 * @param bytes empty if it cannot be saved
 */
public record SavedTarget(byte[] bytes, List<Finding> findings) implements Serializable {
  public static final SavedTarget NONE = new SavedTarget(new byte[0], List.of());

  public static SavedTarget of(XmiResource target) {
    // The judge is to see a flawed file itself, unless moving it would break links to other files.
    if (target.flawedFile().isPresent()
        && EcoreUtil.ExternalCrossReferencer.find(target).isEmpty()) {
      return new SavedTarget(target.flawedFile().get(), List.of());
    }
    try {
      List<String> dangling = new ArrayList<>();
      byte[] bytes = target.write(dangling::add);
      if (bytes.length > Limit.XML_BYTES.max()) {
        return unsaved(Limit.XML_BYTES.exceeded());
      }
      List<Finding> findings =
          new ArrayList<>(dangling.isEmpty() ? List.of() : danglingReferences(target));
      target.flaws().forEach(flaw -> findings.add(nonconforming(flaw.place(), flaw.message())));
      return new SavedTarget(bytes, findings);
    } catch (IOException | RuntimeException e) {
      return unsaved(String.valueOf(e.getMessage()));
    }
  }

  private static Finding nonconforming(String place, String message) {
    return new Finding(Finding.Kind.CONFORMANCE, place, message);
  }

  private static SavedTarget unsaved(String reason) {
    return new SavedTarget(
        new byte[0], List.of(nonconforming("XMI", "the target cannot be saved: " + reason)));
  }

  /** EMF's own message names neither the reference nor its owner. */
  private static List<Finding> danglingReferences(XmiResource target) {
    Map<String, Finding> found = new LinkedHashMap<>();
    for (EObject object : new Model(target.getContents()).objects()) {
      for (EReference reference : object.eClass().getEAllReferences()) {
        if (!Features.isWritten(reference)) {
          continue;
        }
        for (Object value : Features.values(object, reference)) {
          if (value instanceof EObject other && other.eResource() == null && !other.eIsProxy()) {
            String place = Features.name(reference);
            String message =
                String.format(
                    "'%s' of %s refers to a %s that is in no model; add it to a container or to the target",
                    reference.getName(), Model.describe(object), other.eClass().getName());
            found.putIfAbsent(place, nonconforming(place, message));
          }
        }
      }
    }
    return found.isEmpty()
        ? List.of(nonconforming("XMI", "the target refers to an object in no model"))
        : List.copyOf(found.values());
  }
}
