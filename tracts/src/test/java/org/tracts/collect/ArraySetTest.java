package org.tracts.collect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

final class ArraySetTest {
  @Test
  void itIsALinkedHashSetAtEverySize() {
    SplittableRandom random = new SplittableRandom(0);
    for (int size = 0; size < 40; size++) {
      List<String> items =
          Lists.tabulate(size, i -> random.nextInt(9) == 0 ? null : "v" + random.nextInt(20));
      Set<String> expected = new LinkedHashSet<>(items);
      ArraySet<String> set = new ArraySet<>(items);

      assertThat(set)
          .containsExactlyElementsOf(expected)
          .isEqualTo(expected)
          .hasSameHashCodeAs(expected);
      assertThat(set.toArray()).isEqualTo(expected.toArray());
      assertThat(Lists.tabulate(set.size(), set::get)).containsExactlyElementsOf(expected);
      for (int i = 0; i < 20; i++) {
        assertThat(set.contains("v" + i)).isEqualTo(expected.contains("v" + i));
      }
    }
  }
}
