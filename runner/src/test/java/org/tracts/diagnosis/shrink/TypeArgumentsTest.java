package org.tracts.diagnosis.shrink;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

final class TypeArgumentsTest {
  /** A box with a stone in it would be a smaller model that fails, but it is a box of apples. */
  @Test
  void aSmallestExampleKeepsToTypeArguments(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("m.emf"),
        """
        @namespace(uri="urn:m", prefix="m")
        package m;
        abstract class Thing {}
        class Apple extends Thing {}
        class Stone extends Thing {}
        abstract class Box<T extends Thing> { val T[1..*] parts; val Stone[*] weights; }
        class AppleBox extends Box<Apple> {}
        """);
    Tract tract =
        TractReader.read(
            Files.writeString(folder.resolve("tract.yaml"), "source: {metamodel: m.emf}"));
    String source =
        """
        <m:AppleBox xmlns:m="urn:m" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
          <parts xsi:type="m:Apple"/><parts xsi:type="m:Apple"/><weights/><weights/>
        </m:AppleBox>
        """;
    Shrinker.Shrunk shrunk =
        Shrinker.shrink(
            tract,
            folder.resolve("source.xmi"),
            source.getBytes(StandardCharsets.UTF_8),
            xmi -> new String(xmi, StandardCharsets.UTF_8).matches("(?s).*(weights|Stone).*"),
            () -> false);
    assertThat(shrunk.size().objects()).isEqualTo(3);
    assertThat(new String(shrunk.source(), StandardCharsets.UTF_8))
        .contains("m:Apple\"", "<weights");
  }
}
