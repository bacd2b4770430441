package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
}
