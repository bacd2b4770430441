package org.tracts.notices;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class NoticesTest {
  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource({
    "MIT, Permission is hereby granted",
    "BSD-3-Clause, Redistributions in binary form",
    "ISC, Permission to use",
    "EPL-2.0, Eclipse Public License - v 2.0",
    "Apache-2.0, Grant of Patent License"
  })
  void aLibraryGetsItsHoldersAndTheWholeLicence(String licence, String words) throws IOException {
    Path out = write(row("com.example:lib-*", licence), jar("lib-core"));

    assertThat(out.resolve("NOTICES.txt"))
        .content(StandardCharsets.UTF_8)
        .contains("com.example:lib-core:1.2", "https://example.com/lib", words)
        .contains("Copyright (c) 2020 A$1 Ltd\nCopyright (c) 2021 B, Inc.\n")
        .doesNotContain("<year>", "Internet Software Consortium");
  }

  @Test
  void theLegalFilesOfAJarAreCopied() throws IOException {
    Artifact jar = jar("lib", "META-INF/NOTICE.txt", "about.html", "a/License.class", "a/b.txt");
    Path copies = write(row("com.example:lib", "MIT"), jar).resolve("com.example/lib");

    assertThat(copies.resolve("META-INF/NOTICE.txt")).hasContent("META-INF/NOTICE.txt");
    assertThat(copies.toFile().list()).containsExactlyInAnyOrder("META-INF", "about.html");
  }

  @Test
  void aLibraryThatIsNotBundledIsLeftOut() throws IOException {
    Path out = write(row("com.example:lib", "MIT") + row("com.example:other", "ISC"), jar("lib"));

    assertThat(Files.readString(out.resolve("NOTICES.txt"))).doesNotContain("Licence: ISC");
  }

  @ParameterizedTest
  @CsvSource({
    "com.example:lib, MIT, no row for [com.example:lib-core]",
    "com.example:*, BSD, BSD is not the SPDX identifier",
    "com.example:*, '', a row needs"
  })
  void aMissingFactFailsTheBuild(String artifacts, String licence, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> write(row(artifacts, licence), jar("lib-core")))
        .withMessageContaining(message);
  }

  private static String row(String artifacts, String licence) {
    return "| Lib | `%s` | %s | 2020 A$1 Ltd; 2021 B, Inc. | https://example.com/lib |\n"
        .formatted(artifacts, licence);
  }

  private Path write(String table, Artifact artifact) throws IOException {
    Path out = folder.resolve("out");
    Notices.write(Library.table("## Libraries\n" + table), List.of(artifact), out);
    return out;
  }

  private Artifact jar(String name, String... entries) throws IOException {
    Path jar =
        Files.createDirectories(folder.resolve("com/example/" + name + "/1.2")).resolve("a.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (String entry : entries) {
        zip.putNextEntry(new ZipEntry(entry));
        zip.write(entry.getBytes(StandardCharsets.UTF_8));
      }
    }
    return Artifact.of(folder, jar);
  }
}
