package org.tracts.notation;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.input.BadInputException;
import org.tracts.input.TextFile;
import org.tracts.io.MetamodelLoader;
import org.tracts.io.ModelFiles;
import org.tracts.judge.Judge;
import org.tracts.judge.Violation;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/** Metamodels written as text into a folder. */
record Texts(Path folder) {
  Path write(String name, byte[] bytes) {
    try {
      return Files.write(folder.resolve(name), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Path write(String name, String text) {
    return write(name, text.getBytes(StandardCharsets.UTF_8));
  }

  static Metamodel load(Path... files) {
    return new MetamodelLoader().load(List.of(files));
  }

  Tract use(String text) {
    write("m.use", text);
    return TractReader.read(new TextFile(folder.resolve("t.yaml"), "source: {metamodel: m.use}"));
  }

  /** The lines of the error, without the folder. */
  List<String> errors(Runnable reading) {
    String message = catchThrowableOfType(BadInputException.class, reading::run).getMessage();
    return message.replace(folder + folder.getFileSystem().getSeparator(), "").lines().toList();
  }

  List<String> errors(String name, String text) {
    return errors(() -> load(write(name, text)));
  }

  /** The objects are XML elements, with the prefix {@code m} for the package {@code M}. */
  Model model(Metamodel metamodel, String objects) {
    String xmi =
        "<xmi:XMI xmlns:xmi='http://www.omg.org/XMI' xmlns:m='M'>" + objects + "</xmi:XMI>";
    return ModelFiles.read(metamodel, write("m.xmi", xmi.replace(" id=", " xmi:id=")));
  }

  /** The names of what the objects break. */
  List<String> broken(Tract tract, String objects) {
    return new Judge(tract)
        .source(model(tract.source().metamodel(), objects)).violations().stream()
            .map(Violation::name)
            .distinct()
            .toList();
  }

  static EClass type(Metamodel metamodel, String name) {
    return (EClass) metamodel.find(List.of(name.split("::"))).get(0);
  }

  static List<String> features(Metamodel metamodel, String name) {
    return type(metamodel, name).getEStructuralFeatures().stream().map(Texts::describe).toList();
  }

  private static String describe(EStructuralFeature feature) {
    String text =
        "%s: %s %d..%d"
            .formatted(
                feature.getName(),
                feature.getEType().getName(),
                feature.getLowerBound(),
                feature.getUpperBound());
    text += feature.isMany() && feature.isOrdered() ? " ordered" : "";
    text += feature.isMany() && !feature.isUnique() ? " repeats" : "";
    text += feature.isDerived() ? " derived" : "";
    if (feature instanceof EReference reference) {
      text += reference.isContainment() ? " contains" : "";
      text += reference.getEOpposite() == null ? "" : " #" + reference.getEOpposite().getName();
    }
    return text;
  }
}
