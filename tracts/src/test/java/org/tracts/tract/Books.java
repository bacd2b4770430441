package org.tracts.tract;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.tracts.io.ModelFiles;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;
import org.tracts.scope.Domain;

/** A small tract about a library, written into a folder so that a test can change any file. */
final class Books {
  static final String METAMODEL =
      """
      @namespace(uri="urn:library", prefix="library")
      package library;
      enum Genre { novel; poem; }
      class Library { val Book[*]#library books; val Writer[*] writers; }
      abstract class Named { attr String[1] name; }
      class Book extends Named {
        attr int[1] pages; attr Genre[1] genre; attr String[*] tags; attr String body;
        ref Library#books library; ref Writer writer; ref Book sequel;
        derived transient volatile attr int thickness;
      }
      class Atlas extends Book {}
      class Writer extends Named {}
      """;

  /** Two books by one writer; the first has 10 pages and a sequel, the second is an atlas. */
  private static final String MODEL =
      """
      <library:Library xmi:version="2.0" xmlns:xmi="http://www.omg.org/XMI" xmlns:library="urn:library"
          xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
        <books name="One" pages="10" writer="//@writers.0" sequel="//@books.1"/>
        <books xsi:type="library:Atlas" name="Two" pages="7" genre="poem"/>
        <writers name="Zoë"/>
      </library:Library>
      """;

  private final Path folder;

  Books(Path folder) {
    this.folder = folder;
    write("library.emf", METAMODEL);
    write("rules.ocl", "");
  }

  Path write(String name, String text) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      return Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The tract with these lines from its second line on. */
  Tract with(String yaml) {
    return TractReader.read(
        write("tract.yaml", "source: {metamodel: library.emf, invariants: rules.ocl}\n" + yaml));
  }

  Tract withRules(String ocl) {
    write("rules.ocl", ocl);
    return with("");
  }

  static Model model(Metamodel metamodel) {
    return ModelFiles.read(metamodel, Path.of("model.xmi"), MODEL.getBytes(StandardCharsets.UTF_8));
  }

  static EClass type(Tract tract, String name) {
    return (EClass) tract.source().metamodel().find(List.of(name)).get(0);
  }

  static Domain values(Tract tract, String type, String attribute) {
    return tract
        .scope()
        .values(type(tract, type), (EAttribute) type(tract, type).getEStructuralFeature(attribute));
  }
}
