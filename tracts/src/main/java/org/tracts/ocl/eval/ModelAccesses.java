package org.tracts.ocl.eval;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.model.Model;

/** What one evaluation asked of the models, in an order that is the same on every run. */
final class ModelAccesses implements ModelWatcher {
  private static final int MAX_LISTED = 1_000;

  private final Comparator<EObject> order;
  private final Set<ViolationCause.Read> reads = new HashSet<>();
  private final Set<ViolationCause.ClassTest> tests = new HashSet<>();
  private final Set<EClass> extents = new HashSet<>();

  ModelAccesses(Comparator<EObject> order) {
    this.order = order;
  }

  @Override
  public void read(EObject object, EStructuralFeature feature) {
    reads.add(new ViolationCause.Read(object, feature));
  }

  @Override
  public void tested(Object value, EClass type) {
    for (Object one : value instanceof Collection<?> all ? all : Collections.singleton(value)) {
      if (one instanceof EObject object) {
        tests.add(new ViolationCause.ClassTest(object, type));
      }
    }
  }

  @Override
  public void enumerated(EClass type) {
    extents.add(type);
  }

  List<ViolationCause.Read> reads() {
    return first(reads, ViolationCause.Read::object, read -> read.feature().getName());
  }

  List<ViolationCause.ClassTest> tests() {
    return first(tests, ViolationCause.ClassTest::object, test -> test.type().getName());
  }

  List<EClass> extents() {
    return extents.stream().sorted(Comparator.comparing(EClass::getName)).toList();
  }

  private <T> List<T> first(Set<T> all, Function<T, EObject> object, Function<T, String> name) {
    return all.stream()
        .sorted(Comparator.comparing(object, order).thenComparing(name))
        .limit(MAX_LISTED)
        .sorted(Comparator.comparing(object.andThen(Model::describe)).thenComparing(name))
        .toList();
  }
}
