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
  void aTransformationReadsTheRolesOfAnAssociationClass() throws IOException {
    Files.writeString(
        folder.resolve("work.use"),
        """
        model Work class Firm end class Hand end
        associationclass Job between Firm[0..1] Hand[1,3] role staff end
        """);
    Files.writeString(
        folder.resolve("count.km3"),
        "package Count { datatype Integer; class Sum { attribute n : Integer; } }");
    Files.writeString(
        folder.resolve("M.atl"),
        """
        module M; create OUT : Count from IN : Work;
        rule Sum { from firm : Work!Firm to sum : Count!Sum (n <- firm.staff->size()) }
        """);
    Files.writeString(folder.resolve("t.ocl"), "context Sum inv odd: n = 1 or n = 3");
    Files.writeString(
        folder.resolve("tract.yaml"),
        """
        source: {metamodel: work.use}
        target: {metamodel: count.km3, constraints: t.ocl}
        transformation: {atl: M.atl}
        scope: {objects: {Firm: 1}, total: 1..7}
        """);
    assertThat(tracts("run").out()).contains("Passed");
    Files.writeString(folder.resolve("t.ocl"), "context Sum inv single: n = 1");
    assertThat(tracts("run").out()).contains("Constraint single");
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
