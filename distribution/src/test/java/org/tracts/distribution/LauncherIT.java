package org.tracts.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class LauncherIT {
  @Test
  void aJvmThatCannotStartIsNoVerdictAndLeavesNothingToPassOn(@TempDir Path folder)
      throws IOException, InterruptedException {
    Unpacked tool = Unpacked.into(folder);
    String script =
        """
        export OFFSET=1 SLURM_ARRAY_TASK_ID=0 TRACTS=./tracts
        task() { sh "$1/cluster/shard.sbatch" 1 run "$1/prune-states" --size 2 --search 0; }
        task "$1" && ./tracts merge shards/1 || exit 9
        JAVA_OPTS=-Xmx2gigs ./tracts run "$1/prune-states"; echo "run: $?"
        grep -c 'Java did not start</error>' tracts-out/*/junit.xml
        (export JAVA_OPTS=-Xmx2gigs; task "$1"); echo "task: $?"
        ./tracts merge shards/1
        """;

    assertThat(tool.run("sh", "-c", script, "sh", tool.home().resolve("examples").toString()))
        .isEqualTo(2);
    assertThat(tool.log())
        .contains("Invalid maximum heap size", "run: 2\n1\n", "task: 2\n", "this is no shard");
  }

  /** With no example to train on, the first start leaves an empty archive at once. */
  @Test
  void anArchiveDoesNotVouchForOptionsThatCameLater(@TempDir Path folder)
      throws IOException, InterruptedException {
    Unpacked tool = Unpacked.into(folder);
    String script =
        """
        unset JAVA_OPTS
        mkdir lib && cp -R "$1/bin" . && ln -s "$1/lib/tracts.jar" lib && bin/tracts --version || exit 9
        for archive in lib/*.jsa; do rm -f "$archive" && echo classes >"$archive"; done
        echo -XX:+Mistyped >>bin/jvm.options && touch -t 209901010000 bin/jvm.options
        bin/tracts --version
        """;

    assertThat(tool.run("sh", "-c", script, "sh", tool.home().toString())).isEqualTo(2);
    assertThat(tool.log()).contains("Mistyped", "Java did not start");
  }

  @ParameterizedTest
  @CsvSource({
    "SLURM_MEM_PER_NODE=2048, -Xmx768m -Da",
    "SLURM_MEM_PER_NODE=8192 SLURM_CPUS_PER_TASK=3, -Xmx1536m -Da",
    "SLURM_MEM_PER_CPU=1024 SLURM_CPUS_PER_TASK=2, -Xmx512m -Da",
    "SLURM_MEM_PER_NODE=0, -Da",
    "'', -Da"
  })
  void aTasksHeapsShareItsMemory(String slurm, String options, @TempDir Path folder)
      throws IOException, InterruptedException {
    Unpacked tool = Unpacked.into(folder);
    String script =
        """
        echo 'printf %s "$JAVA_OPTS"' >options
        env -i PATH="$PATH" $2 JAVA_OPTS=-Da SLURM_ARRAY_TASK_ID=1 TRACTS=sh \\
          sh "$1/examples/cluster/shard.sbatch" 1 options
        """;

    assertThat(tool.run("sh", "-c", script, "sh", tool.home().toString(), slurm)).isZero();
    assertThat(tool.log()).isEqualTo(options);
  }

  @Test
  void bashCompletesCommandsAndOptions(@TempDir Path folder)
      throws IOException, InterruptedException {
    Unpacked tool = Unpacked.into(folder);
    String script =
        """
        source <(./tracts completion)
        compopt() { :; } # The real one works only at a prompt.
        for COMP_LINE in 'tracts mu' 'tracts run --fail-o' 'tracts machine --solver-b'; do
          read -ra COMP_WORDS <<<"$COMP_LINE"
          COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
          _complete_tracts
          echo "${COMPREPLY[@]}"
        done
        """;

    assertThat(tool.run("bash", "-c", script)).isZero();
    assertThat(tool.log()).isEqualTo("mutate\n--fail-on-new\n--solver-budget\n");
  }
}
