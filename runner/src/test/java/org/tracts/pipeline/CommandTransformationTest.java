package org.tracts.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.execution.WorkerHost;
import org.tracts.execution.WorkerPool;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.input.BadInputException;

@EnabledOnOs(OS.LINUX)
final class CommandTransformationTest extends BoxesFixture {
  private static final String FUNCTIONS =
      """
      size() { sed -n 's/.*size="\\([0-9]*\\)".*/\\1/p' "$1"; }
      sack() { echo "<s:Sack xmlns:s='urn:tracts:sacks' size='$(size "$1")'/>" >"$2"; }
      """;

  private List<WorkerReply.Ran> run(String arguments, String script, int... sizes)
      throws IOException {
    try (WorkerPool pool = pool(arguments, script)) {
      return run(pool, sizes);
    }
  }

  private WorkerPool pool(String arguments, String script) throws IOException {
    boxes.write("run.sh", FUNCTIONS + script);
    String yaml = "transformation: {timeout: 2s, command: [sh, run.sh, " + arguments + "]}";
    return new WorkerPool(boxes.tract(Boxes.SIDES + yaml), WorkerHost.JVM);
  }

  private List<WorkerReply.Ran> run(WorkerPool pool, int... sizes) {
    return pool.transformAll(
        IntStream.of(sizes)
            .mapToObj(size -> Boxes.box(size).getBytes(StandardCharsets.UTF_8))
            .map(
                box ->
                    new WorkerRequest.Transform(folder.resolve("source.xmi").toFile(), box, false))
            .toList());
  }

  private static String outcome(WorkerReply.Ran run) {
    return run.findings().stream()
        .map(finding -> (finding.kind().word() + " " + finding.place()).strip())
        .findFirst()
        .orElse(
            run.infrastructureFailure().isEmpty()
                ? new String(run.target(), StandardCharsets.UTF_8)
                    .replaceFirst("(?s).*size=\"(\\d+).*", "$1")
                : "not run");
  }

  @Test
  void eachWayOfFailingFailsOneModelAndNothingIsLeftBehind() throws IOException {
    List<WorkerReply.Ran> runs =
        run(
            "'{source}', '{target}'",
            """
            dirname "$1" >>scratch
            case $(size "$1") in
              1) sack "$1" "$2"; echo "cannot do $1" >&2; exit 3 ;;
              2) ;;
              3) echo '<s:Sack' >"$2" ;;
              4) sleep 600 & echo $! >>pids; wait ;;
              5) ./no-such-engine ;;
              *) sack "$1" "$2"; sleep 600 >/dev/null 2>&1 & echo $! >>pids ;;
            esac
            """,
            1,
            2,
            3,
            4,
            5,
            6);

    assertThat(runs.stream().map(CommandTransformationTest::outcome))
        .containsExactly(
            "crash exit 3", "crash no target", "conformance XMI", "timeout", "not run", "6");
    assertThat(runs.get(0).findings().get(0).message()).endsWith("cannot do source.xmi");
    assertThat(Files.readAllLines(folder.resolve("scratch")))
        .hasSize(6)
        .noneMatch(path -> Files.exists(Path.of(path)));
    // A process that has ended has no command, even while nobody has reaped it.
    assertThat(Files.readAllLines(folder.resolve("pids")))
        .hasSize(2)
        .noneMatch(
            pid ->
                ProcessHandle.of(Long.parseLong(pid)).flatMap(p -> p.info().command()).isPresent());
  }

  @Test
  void argumentsReachTheProgramAsTheyAreWritten() throws IOException {
    run(
        "'--in={source}', '{target}', '$(touch made); \"a  b\" * </script>', ''",
        "printf '%s\\n' \"${1%%/*}\" \"$3\" $# >arguments",
        1);

    assertThat(folder.resolve("arguments"))
        .hasContent("--in=\n$(touch made); \"a  b\" * </script>\n4");
    assertThat(folder.resolve("made")).doesNotExist();
  }

  private static final String BATCH =
      """
      echo >>starts
      for source in "$1"/*; do
        [ "$(size "$source")" = 8 ] || sack "$source" "$2/${source##*/}"
        [ "$(size "$source")" != 9 ] || exit 1
      done
      """;

  @Test
  void aBatchStartsOnceAndAMissingTargetOrACrashFailsOnlyItsModel() throws IOException {
    try (WorkerPool pool = pool("'{sources}', '{targets}'", BATCH)) {
      assertThat(run(pool, 1, 8, 3, 4).stream().map(CommandTransformationTest::outcome))
          .containsExactly("1", "crash no target", "3", "4");
      assertThat(Files.readAllLines(folder.resolve("starts"))).hasSize(1);

      assertThat(run(pool, 1, 2, 9, 4, 5).stream().map(CommandTransformationTest::outcome))
          .containsExactly("1", "2", "crash exit 1", "4", "5");
    }
  }

  @Test
  void aTargetMayReferToItsSourceWhereTheProgramSawIt() throws IOException {
    boxes.write(
        "run.sh",
        "echo \"<b:Box xmlns:b='urn:tracts:boxes'><twin href='../sources/0000.xmi#/'/></b:Box>\" >\"$2/0000.xmi\"");
    String yaml =
        """
        source: {metamodel: Boxes.ecore}
        target: {metamodel: Boxes.ecore, constraints: twin.ocl}
        transformation: {command: [sh, run.sh, '{sources}', '{targets}']}
        """;
    boxes.write("twin.ocl", "context Box inv twinned: twin.size = 7");

    assertThat(boxes.run(boxes.tract(yaml), 1, 7).results().failures()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          `sh run.sh {source} {target}`                  | no shell reads this
          [sh, {source}, {target}]                       | put it in quotes
          [sh, '{source}', '{targets}']                  | either the files
          [sh, '{source}']                               | pass the program '{target}'
          [no-such-engine, '{source}', '{target}']       | no program 'no-such-engine' on the PATH
          [sh, gone.sh, '{source}', '{target}']          | gone.sh
          [same.ocl, '{source}', '{target}']             | write './same.ocl'
          [./same.ocl, '{source}', '{target}']           | is not executable
          """)
  void aCommandThatCannotRunIsBadInput(String command, String message) {
    assertThatThrownBy(
            () ->
                boxes.run(
                    boxes.tract(Boxes.SIDES + "transformation:\n  command: " + command), 1, 1))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("tract.yaml:4", message);
  }
}
