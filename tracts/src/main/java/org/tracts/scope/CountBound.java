package org.tracts.scope;

import java.util.List;
import org.eclipse.emf.ecore.EClass;

/**
 * A bound on the sum of the counts of some concrete classes; {@code name} is its key in a tract.
 */
public record CountBound(String name, List<EClass> classes, Range range) {}
