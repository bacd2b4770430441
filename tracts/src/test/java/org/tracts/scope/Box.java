package org.tracts.scope;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.io.ModelFiles;
import org.tracts.io.XmiResource;
import org.tracts.model.Model;
import org.tracts.model.XmiLiterals;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/** A tract whose metamodel has the class {@code Box}, with the features that a test gives it. */
record Box(Tract tract) {
  static Box of(Path folder, String types, String features, String ocl, String values) {
    try {
      Files.writeString(
          folder.resolve("box.emf"),
          "@namespace(uri=\"urn:box\", prefix=\"box\") package box; "
              + types
              + " class Box { "
              + features
              + " }");
      Files.writeString(folder.resolve("box.ocl"), ocl);
      return new Box(
          TractReader.read(
              Files.writeString(
                  folder.resolve("tract.yaml"),
                  "source: {metamodel: box.emf, invariants: box.ocl}\nscope:\n  values:\n    "
                      + values)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A data type with annotations such as {@code baseType=xs:int, minInclusive=3}. */
  static String schemaType(String name, String javaClass, String details) {
    String quoted =
        details
            .replace("xs:", "http://www.eclipse.org/emf/2003/XMLType#")
            .replaceAll("(\\w+)=(.*?)(, |$)", "$1=\"$2\"$3");
    return "@ExtendedMetaData(" + quoted + ") datatype " + name + " : \"" + javaClass + "\"; ";
  }

  EClass type() {
    return (EClass) tract.source().metamodel().find(List.of("Box")).get(0);
  }

  EAttribute attribute(String name) {
    return (EAttribute) type().getEStructuralFeature(name);
  }

  Domain domain(String name) {
    return tract.scope().values(type(), attribute(name));
  }

  /** The values other than null, as a file has them. */
  List<String> texts(String name) {
    return IntStream.range(0, domain(name).size())
        .mapToObj(domain(name)::value)
        .filter(Objects::nonNull)
        .map(value -> XmiLiterals.write(attribute(name).getEAttributeType(), value))
        .toList();
  }

  /** A file with one box for each of these indexes into the attribute's values. */
  String write(String name, IntStream indexes, RandomGenerator random) throws IOException {
    XmiResource file = ModelFiles.newSourceResource();
    indexes.forEach(
        index -> {
          EObject box = EcoreUtil.create(type());
          domain(name).assign(box, attribute(name), index, random);
          file.getContents().add(box);
        });
    return new String(file.write(dangling -> {}), StandardCharsets.UTF_8);
  }

  Model read(String xmi) {
    return ModelFiles.read(
        tract.source().metamodel(), Path.of("box.xmi"), xmi.getBytes(StandardCharsets.UTF_8));
  }
}
