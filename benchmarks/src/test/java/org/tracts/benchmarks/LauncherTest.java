package org.tracts.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LauncherTest {
  @Test
  void theTimeIsTheChildrensUserAndSystemTime() {
    assertThat(Launcher.seconds("0m0.010000s 0m0.020000s\n1m2.500000s 0m0.250000s\n"))
        .isEqualTo(62.75);
    assertThat(Launcher.seconds("0m0,010s 0m0,020s\n0m2,500s 0m0,250s\n")).isEqualTo(2.75);
  }
}
