package org.tracts.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EcoreFactory;
import org.junit.jupiter.api.Test;
import org.tracts.model.Model;

final class RealismTest {
  private static Model withClasses(int count) {
    EPackage root = EcoreFactory.eINSTANCE.createEPackage();
    IntStream.range(0, count)
        .forEach(i -> root.getEClassifiers().add(EcoreFactory.eINSTANCE.createEClass()));
    return new Model(List.of(root));
  }

  private static List<Model> models(int... classes) {
    return IntStream.of(classes).mapToObj(RealismTest::withClasses).toList();
  }

  @Test
  void aDistanceIsTheLargestGapBetweenTwoDistributions() {
    List<Realism.Distance> distances =
        Realism.compare(models(1, 2, 3, 9), models(4, 7, 8, 9), models(1, 2, 3, 4));

    assertThat(distances.get(0)).isEqualTo(new Realism.Distance("size", 0.25, 0.75, 3.5, 8));
    assertThat(distances)
        .filteredOn(Realism.Distance::isSmall)
        .extracting(Realism.Distance::measure)
        .containsExactly("greatest depth", "mean cross-links");
  }
}
