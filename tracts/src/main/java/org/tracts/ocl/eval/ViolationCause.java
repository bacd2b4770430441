package org.tracts.ocl.eval;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.input.Position;
import org.tracts.model.Model;
import org.tracts.ocl.OclValues;

/**
 * A part of a violated constraint that did not have the value it needed.
 *
 * @param depth how many of the causes before it enclose it
 * @param facts the iterator's variables, or for an innermost part its operands
 * @param reads what was read to get the iterator's elements, or an innermost part's value
 * @param tests the objects whose class was asked for on the way
 * @param extents the classes whose instances were
 */
public record ViolationCause(
    Kind kind,
    int depth,
    Position position,
    String expression,
    Object value,
    List<Fact> facts,
    List<Read> reads,
    List<ClassTest> tests,
    List<EClass> extents) {

  public enum Kind {
    /** An iterator, and an element that is enough to make it fail. */
    COUNTEREXAMPLE,
    /** An iterator that no element satisfies, and the one that comes closest. */
    NEAREST_MISS,
    /** A call of a definition, into whose body the next cause leads. */
    CALL,
    INNERMOST
  }

  /** A variable or an expression, and its {@link OclValues value}. */
  public record Fact(String name, Object value) {}

  public record Read(EObject object, EStructuralFeature feature) {
    // The generated two go through method handles, which are slow without the optimising compiler.
    @Override
    public boolean equals(Object other) {
      return other instanceof Read read && read.object == object && read.feature == feature;
    }

    @Override
    public int hashCode() {
      return 31 * object.hashCode() + feature.hashCode();
    }
  }

  /** A type test, a cast or a selection by type. */
  public record ClassTest(EObject object, EClass type) {}

  public boolean isInnermost() {
    return kind == Kind.INNERMOST;
  }

  /** The objects in its facts, in an order that is the same on every run. */
  public Stream<EObject> objects() {
    return facts.stream()
        .flatMap(
            fact ->
                (fact.value() instanceof Collection<?> all ? all.stream() : Stream.of(fact.value()))
                    .filter(EObject.class::isInstance)
                    .map(EObject.class::cast)
                    .map(object -> Map.entry(Model.describe(object), object))
                    .sorted(Map.Entry.comparingByKey())
                    .map(Map.Entry::getValue));
  }
}
