package org.tracts.machines;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.tracts.machines.search.SearchLimits;

/** What to generate, as the command's options give it. */
public record GenerationOptions(
    Path file,
    Optional<String> machine,
    List<String> coverage,
    List<String> templates,
    SearchLimits limits,
    Path out) {}
