package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class NotationsTest {
  @TempDir private Path folder;

  private Outcome tracts(String command) {
    return Outcome.of(command, folder.toString(), "--size=40", "--out=" + folder.resolve(command));
  }

  @Test
  void theManualsTractWithOneFileForBothSidesPassesAndCanFail() throws IOException {
    Matcher file =
        Pattern.compile("(?s)`([\\w.]+)`:\n\n```\\w*\n(.*?)```")
            .matcher(Files.readString(Path.of("../docs/notations.md")));
    while (file.find()) {
      Files.writeString(folder.resolve(file.group(1)), file.group(2));
    }
    assertThat(tracts("run").out()).contains("Passed");
    Path module = folder.resolve("Cards.atl");
    Files.writeString(module, Files.readString(module).replace("book.title", "OclUndefined"));
    assertThat(tracts("run").out()).contains("carded", "filled");
  }

  @Test
  void anEnumerationIsDrawnUndefinedAndAtEachLiteral() throws IOException {
    Files.writeString(
        folder.resolve("m.use"),
        "model M enum Coat { fur, bare } class Pet attributes coat : Coat end");
    Files.writeString(
        folder.resolve("tract.yaml"),
        """
        source: {metamodel: m.use}
        scope: {total: 1}
        terms: {unknown: "Pet.allInstances()->exists(coat = null)"}
        """);
    assertThat(tracts("sample").status()).isZero();
    List<String> coats = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder.resolve("sample"))) {
      for (Path model : files.filter(path -> path.toString().endsWith(".xmi")).toList()) {
        Matcher coat = Pattern.compile("coat=\"(\\w+)\"").matcher(Files.readString(model));
        coats.add(coat.find() ? coat.group(1) : "undefined");
      }
    }
    assertThat(coats).containsOnly("fur", "bare", "undefined");
  }
}
