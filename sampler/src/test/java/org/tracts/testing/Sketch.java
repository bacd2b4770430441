package org.tracts.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/** A tract written in a few lines: a metamodel in Emfatic, its invariants, and further YAML. */
public record Sketch(String classes, String invariants, String yaml) {
  /** The same in the population of this name. */
  public Sketch in(String population) {
    return new Sketch(classes, invariants, yaml + "\npopulation: " + population);
  }

  public Tract read(Path folder) {
    try {
      Files.writeString(
          folder.resolve("m.emf"),
          "@namespace(uri=\"urn:m\", prefix=\"m\")\npackage m;\n" + classes);
      Files.writeString(folder.resolve("m.ocl"), invariants);
      Files.writeString(
          folder.resolve("tract.yaml"),
          "name: sketch\nsource: {metamodel: m.emf, invariants: m.ocl}\n" + yaml);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return TractReader.read(folder.resolve("tract.yaml"));
  }
}
