package org.tracts.io;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.tracts.input.Limit;
import org.tracts.input.TextFile;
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

  /** Reads the file into the set, as XMI unless its name says otherwise. */
  static Resource read(Path file, ResourceSet set) {
    Resource resource =
        switch (ending(file)) {
          case ".emf" -> Emfatic.read(file);
          case ".km3" -> new TextResource(file, Km3Reader.read(file));
          case ".use" -> new TextResource(file, UseReader.read(file));
          default -> new XmiResource(XmiResource.uri(file));
        };
    set.getResources().add(resource);
    if (resource instanceof XmiResource xmi) {
      xmi.read(TextFile.bytes(file, Limit.XML_BYTES));
    }
    return resource;
  }
}
