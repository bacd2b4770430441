package org.tracts.estimate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.tracts.collect.Lists;

final class WarningsTest {
  private static final List<String> ALL = Lists.tabulate(21, i -> "warning " + (char) ('a' + i));

  @SafeVarargs
  private static List<String> of(List<String>... parts) {
    Warnings warnings = new Warnings();
    for (List<String> part : parts) {
      warnings.add(part);
    }
    return warnings.list();
  }

  @Test
  void aListSaysThatItIsCutOnlyIfItIs() {
    List<String> twenty = ALL.subList(0, 20);

    assertThat(of(twenty, twenty)).isEqualTo(twenty);
    assertThat(of(ALL).subList(0, 20)).isEqualTo(twenty);
    assertThat(of(ALL)).hasSize(21).last().asString().contains("more warnings", "first 20");
  }

  @Test
  void theListsOfShardsMergeIntoThatOfTheWhole() {
    assertThat(of(of(ALL), of(ALL.subList(3, 5)))).isEqualTo(of(ALL));
    assertThat(of(of(ALL.subList(10, 21)), of(ALL.subList(0, 10)))).isEqualTo(of(ALL));
  }
}
