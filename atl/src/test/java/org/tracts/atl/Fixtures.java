package org.tracts.atl;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.eclipse.emf.common.util.Enumerator;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.eclipse.emf.ecore.resource.impl.ResourceSetImpl;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.ecore.xmi.impl.XMIResourceImpl;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.syntax.AtlParser;

/** The Disk and Graph metamodels, and ways to compile and run a module against them. */
final class Fixtures {
  static final RunOptions TRACING = new RunOptions(true, false, line -> {});

  static final Path RESOURCES = Path.of("src/test/resources");
  static final Map<String, List<EPackage>> METAMODELS =
      Map.of("Disk", metamodel("Disk"), "Graph", metamodel("Graph"));

  private static final String HEADER = "module M; create OUT : Graph from IN : Disk; ";

  private Fixtures() {}

  private static List<EPackage> metamodel(String name) {
    return load(new ResourceSetImpl(), name + ".ecore").getContents().stream()
        .map(EPackage.class::cast)
        .toList();
  }

  private static Resource load(ResourceSet set, String file) {
    set.getPackageRegistry().put(EcorePackage.eNS_URI, EcorePackage.eINSTANCE);
    Resource resource =
        new XMIResourceImpl(
            URI.createFileURI(RESOURCES.resolve("models").resolve(file).toString()));
    set.getResources().add(resource);
    try {
      resource.load(null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return resource;
  }

  /**
   * A fresh copy of the sample disk. Some module must have been compiled, to type its attributes.
   */
  static Resource disk() {
    ResourceSet set = new ResourceSetImpl();
    set.getPackageRegistry().put("Disk", METAMODELS.get("Disk").get(0));
    return load(set, "disk.xmi");
  }

  /** Puts the usual header on the first line of a text that has none. */
  static String withHeader(String text) {
    return text.matches("(?s).*\\b(module|query|library) .*") ? text : HEADER + text;
  }

  static AtlProgram compile(String text, Unit... libraries) {
    return AtlProgram.compile(
        AtlParser.parse("m.atl", withHeader(text)), List.of(libraries), METAMODELS);
  }

  static Map<String, Resource> resources(
      List<Unit.ModelDeclaration> models, Supplier<Resource> resource) {
    Map<String, Resource> byName = new LinkedHashMap<>();
    models.forEach(model -> byName.put(model.name().text(), resource.get()));
    return byName;
  }

  /** Runs a program with the sample disk as each input, and discards the outputs. */
  static RunResult run(AtlProgram program, RunOptions options) {
    Unit module = program.module();
    return program.run(
        resources(module.inputs(), Fixtures::disk),
        resources(module.outputs(), XMIResourceImpl::new),
        options);
  }

  /** The lines that a program logs on the sample disk. */
  static List<String> log(AtlProgram program) {
    List<String> lines = new ArrayList<>();
    run(program, new RunOptions(false, false, lines::add));
    return lines;
  }

  /** A model as one line an object, indented by containment, with references as URI fragments. */
  static List<String> outline(Resource model) {
    List<String> lines = new ArrayList<>();
    model.getContents().forEach(root -> outline(root, "", lines));
    return lines;
  }

  private static void outline(EObject object, String indent, List<String> lines) {
    StringBuilder line = new StringBuilder(indent);
    if (object.eContainer() != null) {
      line.append(object.eContainingFeature().getName()).append(": ");
    }
    line.append(object.eClass().getName());
    for (EStructuralFeature feature : object.eClass().getEAllStructuralFeatures()) {
      if (object.eIsSet(feature)
          && !(feature instanceof EReference r && (r.isContainment() || r.isContainer()))) {
        line.append(' ').append(feature.getName()).append('=').append(text(object.eGet(feature)));
      }
    }
    lines.add(line.toString());
    object.eContents().forEach(child -> outline(child, indent + "  ", lines));
  }

  private static String text(Object value) {
    if (value instanceof List<?> values) {
      return values.stream().map(Fixtures::text).collect(Collectors.joining(","));
    }
    return value instanceof EObject object && !(value instanceof Enumerator)
        ? EcoreUtil.getURI(object).fragment()
        : value.toString();
  }
}
