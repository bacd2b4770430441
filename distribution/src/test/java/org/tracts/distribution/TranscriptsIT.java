package org.tracts.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Keeps the manual's transcripts true. A transcript is a code block of commands after {@code $},
 * each followed by all that it prints, where {@code ...} stands for any lines. It runs beside a
 * copy of the examples and of the resources in {@code transcripts/PAGE}.
 */
final class TranscriptsIT {
  private static final Path ROOT = Path.of("..");
  private static final Pattern STEP = Pattern.compile("(?m)^\\$ (.*)\n((?:(?!\\$ |```).*\n)*)");

  /** The tutorial has {@link TutorialIT}, which runs it from the distribution. */
  static List<Path> pagesWithTranscripts() throws IOException {
    List<Path> found = new ArrayList<>();
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"));
        Stream<Path> top = Files.list(ROOT)) {
      for (Path page : Stream.concat(top, docs).sorted().toList()) {
        if (page.toString().endsWith(".md")
            && !page.endsWith("tutorial.md")
            && STEP.matcher(Files.readString(page)).find()) {
          found.add(page);
        }
      }
    }
    return found;
  }

  @ParameterizedTest
  @MethodSource("pagesWithTranscripts")
  @DisabledOnOs(OS.WINDOWS)
  void aTranscriptShowsWhatTheCommandPrints(Path page, @TempDir Path folder)
      throws IOException, InterruptedException {
    copy(ROOT.resolve("examples"), folder.resolve("examples"));
    Path inputs =
        Path.of("src/test/resources/transcripts", page.getFileName().toString().replace(".md", ""));
    if (Files.exists(inputs)) {
      copy(inputs, folder);
    }
    Unpacked.into(Files.createDirectory(folder.resolve("bin")));

    for (MatchResult step : STEP.matcher(Files.readString(page)).results().toList()) {
      String printed = run(step.group(1), folder);
      String shown =
          step.group(2)
              .lines()
              .map(line -> line.equals("...") ? "(?:.*\n)*" : Pattern.quote(line + "\n"))
              .collect(Collectors.joining());
      assertThat(printed)
          .withFailMessage("%s shows%n%s%nbut the command prints%n%s", page, step.group(), printed)
          .matches(shown);
    }
  }

  /** Leaves out what builds and earlier runs wrote. */
  private static void copy(Path from, Path to) throws IOException {
    Files.createDirectories(to);
    try (Stream<Path> entries = Files.list(from)) {
      for (Path entry : entries.toList()) {
        if (!Files.isDirectory(entry)) {
          Files.copy(entry, to.resolve(entry.getFileName()));
        } else if (!entry.endsWith("target") && !entry.endsWith("tracts-out")) {
          copy(entry, to.resolve(entry.getFileName()));
        }
      }
    }
  }

  private static String run(String command, Path folder) throws IOException, InterruptedException {
    Path log = folder.resolve("log");
    ProcessBuilder builder = new ProcessBuilder("sh", "-c", "PATH=$PWD/bin:$PATH; exec " + command);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("JAVA_OPTS", "-Xmx512m");
    builder.directory(folder.toFile()).redirectErrorStream(true).redirectOutput(log.toFile());
    assertThat(Unpacked.finish(builder.start())).as(command).isLessThanOrEqualTo(3);
    // A slow machine adds lines of progress.
    return Files.readString(log).replaceAll("(?m)^\\[\\d+:\\d\\d] .*\n", "");
  }
}
