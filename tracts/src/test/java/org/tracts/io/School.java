package org.tracts.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.emf.ecore.EObject;
import org.tracts.model.Conformance;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;

/** A metamodel with one of each kind of feature, and its models. */
record School(Path file, Metamodel metamodel) {
  private static final String CLASSES =
      """
      @namespace(uri="urn:school", prefix="s")
      package school;
      import "http://www.eclipse.org/emf/2002/Ecore";
      enum Mood { calm; cross; }
      datatype Flag : java.lang.Boolean;
      abstract class Named { attr String name; }
      abstract class Staffed { val Teacher[*]#school teachers; }
      abstract class Employed { ref Staffed#teachers school; }
      class School extends Named, Staffed {
        val Pupil[*] pupils; val Room[0..40] rooms; val Room hall; val Named[*] others;
        val School annex; val Page[*] pages; val Note[*] notes;
        !unique ref Room[*] tour; !unique ref ecore.EObject[*] log;
      }
      class Teacher extends Named, Employed {
        ref Pupil[*]#tutor tutees; ref Room#keeper room; ref Pupil[*]#teachers taught;
      }
      class Pupil {
        id attr String code; attr String[1] surname; attr int[1] year; attr Mood[1] mood;
        attr ecore.EDate born; attr Flag away; attr char grade; attr float height; attr int[0..3] marks;
        ref Pupil[*] friends; ref Pupil best; ref Teacher#tutees tutor; ref Teacher[*]#taught teachers;
      }
      class Room { ref Teacher#room keeper; }
      class Page { attr String href; attr String xmlns; ref Page next; }
      class Note : java.util.Map$Entry { attr String key; attr String value; }
      """;

  static School in(Path folder) {
    try {
      Path file = Files.writeString(folder.resolve("school.emf"), CLASSES);
      return new School(file, new MetamodelLoader().load(List.of(file)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** {@code rest} follows the root's namespaces: its attributes, '>' and its content. */
  static byte[] xmi(String rest) {
    return ("<s:School xmlns:s='urn:school' xmlns:xmi='http://www.omg.org/XMI'"
            + " xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance' "
            + rest
            + "</s:School>")
        .getBytes(StandardCharsets.UTF_8);
  }

  Model read(String rest) {
    return read(xmi(rest));
  }

  Model read(byte[] xmi) {
    return ModelFiles.read(metamodel, file.resolveSibling("m.xmi"), xmi);
  }

  static List<String> faults(Model model) {
    return Conformance.check(model).stream().map(Conformance.Fault::place).distinct().toList();
  }

  static List<?> values(EObject object, String feature) {
    return Features.values(object, object.eClass().getEStructuralFeature(feature));
  }

  static byte[] write(Model model) throws IOException {
    return ((XmiResource) model.roots().get(0).eResource())
        .write(
            dangling -> {
              throw new AssertionError(dangling);
            });
  }
}
