package org.tracts.estimate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

final class KeptModelTest {
  private static KeptModel passing(String path, int bytes, Integer... points) {
    return new KeptModel(path, bytes, List.of(points), false, false);
  }

  @Test
  void theLargerOfTwoThatReachTheSameGoes() {
    assertThat(
            KeptModel.cover(
                List.of(
                    passing("large", 9, 1, 2),
                    passing("a", 1, 1),
                    passing("b", 1, 2),
                    passing("b", 1, 2))))
        .containsExactly("a", "b");
  }

  @Test
  void aCrashingModelReplacesNoneThatPasses() {
    KeptModel crashing = new KeptModel("crash", 1, List.of(1, 2), true, true);
    assertThat(KeptModel.cover(List.of(crashing, passing("a", 9, 1))))
        .containsExactly("crash", "a");
    assertThat(KeptModel.cover(List.of(crashing, passing("a", 9, 1, 2)))).containsExactly("a");
  }

  @Test
  void withoutCoverageAllStay() {
    assertThat(KeptModel.cover(List.of(passing("a", 1), passing("b", 2))))
        .containsExactly("a", "b");
  }
}
