package org.tracts.io;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.function.Failable;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.tracts.collect.Lists;
import org.tracts.input.Limit;
import org.tracts.input.TextFile;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;
import org.tracts.model.Submodel;

/** Goes between one file that holds several {@link Submodel}s, and a file for each. */
public final class SubmodelFiles {

  private SubmodelFiles() {}

  /** The submodels that a model of declared classes could be; none if its file names its own. */
  public static List<Submodel> fitting(Metamodel metamodel, Model plain) {
    return Lists.filter(
        metamodel.submodels(),
        one ->
            plain.roots().stream().allMatch(root -> one.holds(root.eClass()) && !isTagged(root)));
  }

  private static boolean isTagged(EObject root) {
    return ((XmiResource) root.eResource()).submodels().of(root).isPresent();
  }

  /**
   * Reads each file as the next submodel that it fits, if there is one. Links from one file to
   * another lead to these very objects.
   */
  public static List<XmiResource> read(Metamodel metamodel, List<Path> files) {
    List<XmiResource> resources = new ArrayList<>();
    List<Submodel> free = new ArrayList<>(metamodel.submodels());
    ResourceSet set = XmiResource.newSet();
    metamodel.registerIn(set.getPackageRegistry());
    for (Path file : files) {
      XmiResource resource = new XmiResource(XmiResource.uri(file)).keepingFlaws();
      set.getResources().add(resource);
      resources.add(resource);
      List<Submodel> fitting =
          free.isEmpty()
              ? List.of()
              : Lists.filter(
                  fitting(metamodel, ModelFiles.read(metamodel.undivided(), file)), free::contains);
      resource
          .submodels()
          .expect(fitting.isEmpty() ? metamodel.submodels() : fitting.subList(0, 1));
      fitting.stream().limit(1).forEach(free::remove);
    }
    for (int i = 0; i < files.size(); i++) {
      resources.get(i).read(TextFile.bytes(files.get(i), Limit.XML_BYTES));
    }
    if (resources.size() > 1) {
      // Links go by paths, which hold only while each object is in its own file.
      together(resources)
          .objects()
          .forEach(object -> object.eCrossReferences().forEach(EObject::eClass));
    }
    return resources;
  }

  /** The content of one file for all of these, which is the file's own if there is but one. */
  public static byte[] join(Metamodel metamodel, List<Path> files) {
    return files.size() == 1
        ? TextFile.bytes(files.get(0), Limit.XML_BYTES)
        : join(read(metamodel, files));
  }

  /** Moves their objects into one file, whose links to other files are absolute. */
  public static byte[] join(List<XmiResource> parts) {
    XmiResource whole = ModelFiles.newSourceResource();
    parts.forEach(part -> whole.getContents().addAll(List.copyOf(part.getContents())));
    return Failable.get(() -> whole.write(dangling -> {}));
  }

  public static Model together(List<XmiResource> files) {
    return new Model(files.stream().flatMap(file -> file.getContents().stream()).toList());
  }

  /** The content of a file {@code NAME.xmi} for each submodel, to lie beside {@code file}. */
  public static Map<String, byte[]> split(Metamodel metamodel, Path file, byte[] bytes) {
    XmiResource whole = ModelFiles.newResource(metamodel, file).keepingFlaws();
    whole.read(bytes);
    Map<String, XmiResource> files = new LinkedHashMap<>();
    XmiResource plain = ModelFiles.newResource(metamodel.undivided(), file).keepingFlaws();
    plain.read(bytes);
    for (Submodel one : metamodel.submodels()) {
      files.put(
          one.name(), new XmiResource(XmiResource.uri(file.resolveSibling(one.name() + ".xmi"))));
    }
    List<EObject> roots = List.copyOf(plain.getContents());
    for (int i = 0; i < roots.size(); i++) {
      String name = whole.submodels().of(whole.getContents().get(i)).orElseThrow();
      files.get(name).getContents().add(roots.get(i));
    }
    Map<String, byte[]> contents = new LinkedHashMap<>();
    files.forEach((name, own) -> contents.put(name, ModelFiles.rewrite(own)));
    return contents;
  }
}
