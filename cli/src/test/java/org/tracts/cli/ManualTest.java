package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Keeps the manual's transcripts and links true. A transcript is a code block of commands after
 * {@code $}, each followed by all that it prints, where {@code ...} stands for any lines. It runs
 * beside a copy of the examples and of the resources in {@code transcripts/PAGE}.
 */
final class ManualTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern STEP = Pattern.compile("(?m)^\\$ (.*)\n((?:(?!\\$ |```).*\n)*)");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");

  /** Stands in for the launcher, which would build the checkout. */
  private static final String LAUNCHER =
      """
      #!/bin/sh
      exec "$JAVA_HOME/bin/java" -Xmx512m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC \\
        -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote org.tracts.cli.Main "$@"
      """;

  private static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"));
        Stream<Path> top = Files.list(ROOT)) {
      return Stream.concat(top, docs)
          .filter(file -> file.toString().endsWith(".md"))
          .sorted()
          .toList();
    }
  }

  /** The tutorial has {@link TutorialIT}, which runs it from the distribution. */
  static List<Path> pagesWithTranscripts() throws IOException {
    List<Path> found = new ArrayList<>();
    for (Path page : pages()) {
      if (!page.endsWith("tutorial.md") && STEP.matcher(Files.readString(page)).find()) {
        found.add(page);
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
    Path launcher = Files.createDirectory(folder.resolve("bin")).resolve("tracts");
    assertThat(Files.writeString(launcher, LAUNCHER).toFile().setExecutable(true)).isTrue();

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
    builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    builder.directory(folder.toFile()).redirectErrorStream(true).redirectOutput(log.toFile());
    assertThat(Unpacked.finish(builder.start())).as(command).isLessThanOrEqualTo(3);
    // A slow machine adds lines of progress.
    return Files.readString(log).replaceAll("(?m)^\\[\\d+:\\d\\d] .*\n", "");
  }

  @Test
  void everyLinkLeadsToAFileAndAHeading() throws IOException {
    for (Path page : pages()) {
      for (MatchResult link : LINK.matcher(Files.readString(page)).results().toList()) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        assertThat(target).as("a link in %s", page).exists();
        if (link.group(2) != null) {
          assertThat(anchors(target)).as("%s in %s", link.group(), page).contains(link.group(2));
        }
      }
    }
  }

  /** As GitHub derives them from the headings. */
  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(
            line ->
                line.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").strip().replace(' ', '-'))
        .toList();
  }
}
