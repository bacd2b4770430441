package org.tracts.engine;

import java.util.List;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.impl.EPackageRegistryImpl;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.epsilon.emc.emf.InMemoryEmfModel;
import org.eclipse.epsilon.eol.dom.Parameter;
import org.eclipse.epsilon.eol.models.IModel;
import org.eclipse.epsilon.etl.EtlModule;
import org.eclipse.epsilon.etl.dom.TransformationRule;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;

/** The source and the target as an ETL module sees them. */
final class EtlModels {
  private EtlModels() {}

  /**
   * A model that knows only its own side's classes, since the other may have some of the same name.
   */
  static IModel of(String name, Resource resource, List<EPackage> packages) {
    EPackage.Registry own = new EPackageRegistryImpl();
    packages.forEach(pack -> own.put(pack.getNsURI(), pack));
    InMemoryEmfModel model =
        new InMemoryEmfModel(name, resource, packages) {
          @Override
          protected EPackage.Registry getPackageRegistry() {
            return own;
          }
        };
    model.setExpand(false);
    return model;
  }

  /** Epsilon would find a rule's unknown model only at run time, and fail every draw. */
  static void check(EtlModule module, Program.Etl program) {
    for (TransformationRule rule : module.getDeclaredTransformationRules()) {
      check(rule.getSourceParameter(), program);
      rule.getTargetParameters().forEach(parameter -> check(parameter, program));
    }
  }

  private static void check(Parameter parameter, Program.Etl program) {
    String[] parts = parameter.getTypeName().split("!", 2);
    if (parts.length == 2
        && !List.of(program.sourceName(), program.targetName()).contains(parts[0])) {
      throw new BadInputException(
          new Position(program.file().toPath(), parameter.getRegion().getStart().getLine(), 0),
          String.format(
              "the models are called %s and %s, not %s; name them in the tract, as in 'models: {source: IN, target: OUT}'",
              program.sourceName(), program.targetName(), parts[0]));
    }
  }
}
