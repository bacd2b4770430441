package org.tracts.scope;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.model.Model;

final class ConstantValueDetectorTest {
  private Box box;

  @BeforeEach
  void read(@TempDir Path folder) {
    box =
        Box.of(
            folder,
            "",
            "attr String free; attr int only; attr int skewed;",
            "",
            "Box.only: [0]\n    Box.skewed: {0: 99, 1: 1}");
  }

  private ConstantValueDetector.State tally(int draws, IntFunction<String> attributes) {
    ConstantValueDetector tally = new ConstantValueDetector(box.tract().scope());
    IntStream.range(0, draws)
        .<Model>mapToObj(i -> box.read("<b:Box xmlns:b='urn:box' " + attributes.apply(i) + "/>"))
        .toList()
        .parallelStream()
        .forEach(model -> tally.add(model, 1));
    return tally.state();
  }

  @Test
  void oneValueInEveryDrawIsNamedUnlessChanceExplainsIt() {
    assertThat(tally(50, i -> "free=''").constants()).isEqualTo(Map.of("Box.free", "''"));
    assertThat(tally(50, i -> "").constants()).isEqualTo(Map.of("Box.free", "null"));
    assertThat(tally(50, i -> i == 49 ? "free='a'" : "").constants()).isEmpty();
    assertThat(tally(10, i -> "free='v1'").constants()).isEmpty();
  }

  @Test
  void theStatesOfShardsAddUp() {
    ConstantValueDetector.State half = tally(15, i -> "free='a'");
    assertThat(half.plus(half)).isEqualTo(tally(30, i -> "free='a'"));
    assertThat(half.plus(half).constants()).containsOnlyKeys("Box.free");
    assertThat(half.plus(half).plus(tally(1, i -> "free='B'")).plus(half).constants()).isEmpty();
  }
}
