package org.tracts.init;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

final class NearbyFilesTest {
  @Test
  void theRootOfTheDiskIsNotNearby() {
    Path module = Path.of("/no such project/M.atl").toAbsolutePath();

    assertThat(NearbyFiles.files(module)).containsExactly(List.of());
  }
}
