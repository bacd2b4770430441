package org.tracts.atl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.ecore.xmi.XMLResource;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.model.AtlModel;

/** Binds the caller's resources to the models of a module's header. */
final class ModelBinder {
  private final List<AtlModel> models = new ArrayList<>();
  private final Map<EObject, EObject> originals = new HashMap<>();

  ModelBinder(Unit module, Map<String, Resource> inputs, Map<String, Resource> outputs) {
    List<Unit.ModelDeclaration> unpaired = new ArrayList<>(module.outputs());
    for (Unit.ModelDeclaration input : module.inputs()) {
      Optional<Unit.ModelDeclaration> refined =
          module.kind() == Unit.Kind.REFINING_MODULE
              ? unpaired.stream()
                  .filter(output -> output.metamodel().text().equals(input.metamodel().text()))
                  .findFirst()
              : Optional.empty();
      if (refined.isPresent()) {
        unpaired.remove(refined.get());
        Resource copy = copy(resource(input, inputs), resource(refined.get(), outputs));
        add(input, AtlModel.Role.REFINED, copy);
      } else {
        add(input, AtlModel.Role.SOURCE, resource(input, inputs));
      }
    }
    unpaired.forEach(output -> add(output, AtlModel.Role.TARGET, resource(output, outputs)));
  }

  List<AtlModel> models() {
    return models;
  }

  /** For each object of a refined copy, the input object that it copies. */
  Map<EObject, EObject> originals() {
    return originals;
  }

  private void add(Unit.ModelDeclaration model, AtlModel.Role role, Resource resource) {
    models.add(new AtlModel(model.name().text(), model.metamodel().text(), role, resource));
  }

  private static Resource resource(Unit.ModelDeclaration model, Map<String, Resource> given) {
    Resource resource = given.get(model.name().text());
    if (resource == null) {
      throw new IllegalArgumentException("no resource is given for model " + model.name().text());
    }
    return resource;
  }

  private Resource copy(Resource from, Resource to) {
    EcoreUtil.Copier copier = new EcoreUtil.Copier();
    to.getContents().addAll(copier.copyAll(from.getContents()));
    copier.copyReferences();
    copier.forEach(
        (original, copy) -> {
          originals.put(copy, original);
          if (from instanceof XMLResource source && to instanceof XMLResource target) {
            target.setID(copy, source.getID(original));
          }
        });
    return to;
  }
}
