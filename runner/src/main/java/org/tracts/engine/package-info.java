/**
 * What every engine implements and shares. A {@link org.tracts.tract.Engine} reads a {@link
 * org.tracts.engine.DeclaredTransformation}, which compiles to a {@link org.tracts.engine.Program}
 * that a worker loads. Each engine is one subpackage and one line in {@code META-INF/services}.
 */
package org.tracts.engine;
