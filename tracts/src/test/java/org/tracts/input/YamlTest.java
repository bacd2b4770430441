package org.tracts.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class YamlTest {
  private static Setting.Mapping read(String text) {
    return Yaml.read(new TextFile(Path.of("t.yaml"), text)).mapping();
  }

  @Test
  void aMergeKeyBringsInWhatTheMapLacksAndTheEarlierMapWins() {
    Setting.Mapping merged =
        read("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b], '<<': 4}").child("c");

    assertThat(merged.all())
        .extracting(entry -> entry.key().string() + entry.value().string())
        .containsExactlyInAnyOrder("x3", "y1", "z2", "<<4");
  }

  @Test
  void theTagsOfYamlItselfDecideWhatIsNull() {
    Setting.Mapping map = read("a: !!str null\nb: !!null ''\nc: !!seq [!!int 1]");

    assertThat(map.get("a").orElseThrow().string()).isEqualTo("null");
    assertThat(map.get("b")).isEmpty();
    assertThat(map.get("c").orElseThrow().list()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"!include b.yaml", "!done and x", "! x", "!!binary aGk=", "!!set {a}", "!x [1]"})
  void anyOtherTagIsRefused(String value) {
    assertThatThrownBy(() -> read("a: 1\nb: " + value))
        .hasMessageStartingWith("t.yaml:2:4: the YAML tag !");
  }
}
