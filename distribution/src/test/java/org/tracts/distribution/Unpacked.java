package org.tracts.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.TimeUnit;

/**
 * A folder with a link to the archive as a user would have it, unpacked under an awkward path. All
 * tests share the unpacked files, and must not change them.
 */
record Unpacked(Path folder) {
  static final int PATIENCE_MINUTES = 5;

  /** The first start takes seconds, to archive the classes, so one JVM does it for all. */
  static synchronized Unpacked into(Path folder) throws IOException, InterruptedException {
    Unpacked tool = new Unpacked(folder);
    Path archive = archive();
    Files.createSymbolicLink(
        folder.resolve("tracts"),
        folder.toRealPath().relativize(tool.home().resolve("bin/tracts")));
    Path stamp = archive.resolveSibling("unpacked.txt");
    String build = Files.getLastModifiedTime(archive).toString();
    try (FileChannel lock =
        FileChannel.open(
            archive.resolveSibling("unpacked.lock"),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE)) {
      lock.lock();
      if (!Files.exists(stamp) || !Files.readString(stamp).equals(build)) {
        String script =
            """
            rm -rf "$2" && mkdir "$2" && tar xzf "$1" --strip-components=1 -C "$2" &&
              ./tracts --version && test -s "$2"/lib/tracts-*.jsa
            """;
        assertThat(tool.run("sh", "-c", script, "sh", archive.toString(), tool.home().toString()))
            .as(tool.log())
            .isZero();
        Files.writeString(stamp, build);
      }
    }
    return tool;
  }

  private static Path archive() {
    return Path.of(System.getProperty("distribution")).toAbsolutePath();
  }

  Path home() {
    return archive().resolveSibling("my tools");
  }

  /** What the last command printed. */
  String log() throws IOException {
    return Files.readString(folder.resolve("log"));
  }

  int run(String... command) throws IOException, InterruptedException {
    return finish(start(command));
  }

  Process start(String... command) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().put("LC_ALL", "C");
    builder.environment().put("JAVA_OPTS", "-Xmx512m -Duser.language=tr -Duser.country=TR");
    return builder.redirectErrorStream(true).redirectOutput(folder.resolve("log").toFile()).start();
  }

  static int finish(Process process) throws InterruptedException {
    try {
      assertThat(process.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES)).isTrue();
      return process.exitValue();
    } finally {
      process.destroyForcibly();
    }
  }
}
