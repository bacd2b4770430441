package org.tracts.universe;

import org.eclipse.emf.ecore.EReference;

/** Where an object can be contained. */
public record ContainmentPlace(Atom owner, EReference feature) {}
