package org.tracts.ocl.eval;

import java.util.Optional;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.ocl.expressions.IteratorExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.expressions.PropertyCallExp;
import org.eclipse.ocl.expressions.VariableExp;
import org.tracts.ocl.Definitions;

/** The stored attribute whose values a node wants to differ, if it is a plain {@code isUnique}. */
public record UniqueKey(Optional<EAttribute> attribute) {
  public static UniqueKey of(OCLExpression<EClassifier> node, Definitions definitions) {
    return definitions.analysis(node, UniqueKey.class, UniqueKey::analyse);
  }

  /** The class among all of whose instances the node wants that, if it asks nothing else. */
  public static Optional<EClass> extent(OCLExpression<EClassifier> node, Definitions definitions) {
    CompiledNode loop = CompiledNode.of(node, definitions);
    return of(node, definitions).attribute().map(key -> loop.parts[0].extent);
  }

  private static UniqueKey analyse(OCLExpression<EClassifier> node, Definitions definitions) {
    return new UniqueKey(
        node instanceof IteratorExp<EClassifier, ?> loop
                && loop.getName().equals("isUnique")
                && loop.getBody() instanceof PropertyCallExp<EClassifier, ?> call
                && call.getSource() instanceof VariableExp<?, ?> use
                && use.getReferredVariable() == loop.getIterator().get(0)
                && call.getReferredProperty() instanceof EAttribute attribute
                && !attribute.isMany()
                && !definitions.defines(attribute)
            ? Optional.of(attribute)
            : Optional.empty());
  }
}
