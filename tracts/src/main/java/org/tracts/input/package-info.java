/**
 * What all readers of the user's files share: positions, limits, YAML and spelling hints. Each
 * reports a fault as a {@link org.tracts.input.BadInputException}.
 */
package org.tracts.input;
