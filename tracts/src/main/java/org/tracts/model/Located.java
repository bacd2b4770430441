package org.tracts.model;

import org.eclipse.emf.ecore.EObject;
import org.tracts.input.Position;

/** A resource that knows where its elements stand in its file. */
interface Located {
  Position position(EObject element);
}
