package org.tracts.junit;

import java.util.List;
import org.assertj.core.api.AbstractAssert;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.collect.Lists;
import org.tracts.compare.Difference;
import org.tracts.compare.ModelComparison;
import org.tracts.input.Words;
import org.tracts.model.Model;

/**
 * AssertJ assertions on an EMF model, which is a list of roots with all that they contain.
 *
 * <pre>
 * assertThatModel(target)
 *     .conforms()
 *     .satisfies("persons-&gt;isUnique(fullName)")
 *     .isSameModelAs(expected);
 * </pre>
 */
public final class ModelAssert extends AbstractAssert<ModelAssert, List<EObject>> {
  private static final int MAX_SHOWN = 20;

  private ModelAssert(List<EObject> roots) {
    super(roots, ModelAssert.class);
  }

  /** Starts assertions on the contents of a resource. */
  public static ModelAssert assertThatModel(Resource model) {
    return new ModelAssert(model == null ? null : List.copyOf(model.getContents()));
  }

  /** Starts assertions on an object that has no container, and on its contents. */
  public static ModelAssert assertThatModel(EObject root) {
    return new ModelAssert(root == null ? null : rootAlone(root));
  }

  private static List<EObject> rootAlone(EObject root) {
    if (root.eContainer() != null) {
      throw new IllegalArgumentException(
          "this " + root.eClass().getName() + " is only a part of a model; pass its root");
    }
    return List.of(root);
  }

  /** It keeps its metamodel's multiplicities, types and keys, and the OCL invariants in it. */
  public ModelAssert conforms() {
    isNotNull();
    return expect("conform to its metamodel", ModelJudge.nonconformities(actual));
  }

  /**
   * It keeps these OCL invariants, given as {@code context C inv name: ...}, or this Boolean
   * expression, in which {@code self} is each object of the first root's class.
   */
  public ModelAssert satisfies(String ocl) {
    isNotNull();
    return expect(
        "satisfy the OCL",
        actual.isEmpty() ? List.of("it has no object") : ModelJudge.breaches(actual, ocl));
  }

  /** The two differ at most in the order of their roots and of features that are not ordered. */
  public ModelAssert isSameModelAs(Resource expected) {
    return isSameAsModel(List.copyOf(expected.getContents()));
  }

  /** The same for an object that has no container. */
  public ModelAssert isSameModelAs(EObject expected) {
    return isSameAsModel(rootAlone(expected));
  }

  private ModelAssert isSameAsModel(List<EObject> expected) {
    isNotNull();
    List<Difference> differences = ModelComparison.of(new Model(actual), new Model(expected));
    return expect(
        "be the same as the expected one",
        Lists.map(differences, one -> one.message("expected model")));
  }

  private ModelAssert expect(String what, List<String> faults) {
    if (!faults.isEmpty()) {
      throw failure(
          "Expecting the model to %s, but:%n  %s",
          what, Words.first(faults, MAX_SHOWN, "\n  ", "\n  and "));
    }
    return this;
  }
}
