package org.tracts.io;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.tracts.notation.Km3Reader;
import org.tracts.notation.UseReader;

/** The textual notations in which a metamodel may be written. */
public final class Notations {
  /** The endings of metamodel files. Of twins, the one with the earlier ending is preferred. */
  public static final List<String> ENDINGS = List.of(".ecore", ".emf", ".km3", ".use");

  private Notations() {}

  /** The end of a file's name from its last dot, in lower case. */
  public static String ending(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.contains(".") ? name.substring(name.lastIndexOf('.')).toLowerCase(Locale.ROOT) : "";
  }

  /** Reads the file into the set, if its name says that it is in one of them. */
  static Optional<Resource> read(Path file, ResourceSet set) {
    Optional<Resource> resource =
        switch (ending(file)) {
          case ".emf" -> Optional.of(Emfatic.read(file));
          case ".km3" -> Optional.of(new TextResource(file, Km3Reader.read(file)));
          case ".use" -> Optional.of(new TextResource(file, UseReader.read(file)));
          default -> Optional.empty();
        };
    resource.ifPresent(set.getResources()::add);
    return resource;
  }
}
