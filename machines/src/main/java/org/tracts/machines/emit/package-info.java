/** Writes tests as code, from Mustache templates: {@link org.tracts.machines.emit.CodeTemplate}. */
package org.tracts.machines.emit;
