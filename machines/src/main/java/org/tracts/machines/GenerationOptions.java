package org.tracts.machines;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.tracts.machines.search.SearchLimits;

/**
 * What to generate, as the command's options give it.
 *
 * @param strict whether a machine is refused that needs a reading, or of which something is left
 *     out
 */
public record GenerationOptions(
    Path file,
    Optional<String> machine,
    List<String> coverage,
    List<String> templates,
    Optional<String> javaPackage,
    boolean strict,
    SearchLimits limits,
    Path out) {}
