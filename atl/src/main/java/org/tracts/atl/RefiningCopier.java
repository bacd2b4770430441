package org.tracts.atl;

import java.util.Optional;
import java.util.function.UnaryOperator;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.atl.ast.Name;

/**
 * The refining mode of ATL 2004. A binding that leads to an object which no rule matches copies it,
 * and all that the copy leads to. The rest of the source is not in the target.
 */
record RefiningCopier(Execution run, Name module) implements UnaryOperator<EObject> {

  @Override
  public EObject apply(EObject source) {
    EClass type = source.eClass();
    EObject copy = run.create(type, run.models().outputFor(type, Optional.empty()));
    run.links.copied(source, copy);
    // A chain of references may be as long as the model.
    run.stack.run(module, () -> copyFeatures(type, source, copy));
    return copy;
  }

  private void copyFeatures(EClass owner, EObject source, EObject copy) {
    for (EStructuralFeature feature : owner.getEStructuralFeatures()) {
      Object value = run.links.resolve(run.get(source, feature.getName()));
      EReference opposite =
          feature instanceof EReference reference ? reference.getEOpposite() : null;
      // ATL leaves this end to the ordered one, even where both are ordered and the link is lost.
      if (opposite == null || !opposite.isOrdered()) {
        run.set(copy, feature.getName(), value);
      }
    }
    owner.getESuperTypes().forEach(parent -> copyFeatures(parent, source, copy));
  }
}
