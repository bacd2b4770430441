package org.tracts.pipeline;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test its own {@link Boxes}. */
abstract class BoxesFixture {
  @TempDir Path folder;
  Boxes boxes;

  @BeforeEach
  void writeMetamodels() throws IOException {
    boxes = new Boxes(folder);
  }
}
