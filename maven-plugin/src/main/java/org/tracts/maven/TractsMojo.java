package org.tracts.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugins.annotations.Parameter;

/** What the goals share: where the tracts and their results are, and how the command starts. */
abstract class TractsMojo extends AbstractMojo {
  static final String DEFAULT_PATH = "src/test/tracts";

  /**
   * A tract file, or a folder with them at any depth. By default src/test/tracts, if the project
   * has that.
   */
  @Parameter(property = "tracts.path")
  File path;

  /** Each tract writes to a folder of its name in here. */
  @Parameter(property = "tracts.out", defaultValue = "${project.build.directory}/tracts")
  File out;

  /** The baseline: a JSON file, or a folder of NAME.json. By default baselines beside the tract. */
  @Parameter(property = "tracts.baselinePath")
  File baselinePath;

  /** The java program to run with. By default Maven's own. */
  @Parameter(property = "tracts.jvm", defaultValue = "${java.home}/bin/java")
  String jvm;

  /** Options for the JVM. Workers take -Xmx, -D, -ea and --add-opens from these. */
  @Parameter(property = "tracts.jvmArguments")
  List<String> jvmArguments = List.of();

  @Parameter(defaultValue = "${project.basedir}", readonly = true, required = true)
  File project;

  @Parameter(defaultValue = "${project.testClasspathElements}", readonly = true, required = true)
  List<String> classPath;

  @Parameter(
      defaultValue = "${plugin.artifactMap(org.tracts:tracts-cli).file}",
      readonly = true,
      required = true)
  File jar;

  /** The exit status of a command on the project's tracts, or 0 if it has none. */
  final int tracts(String command, List<String> options) throws MojoExecutionException {
    File tracts = path == null ? new File(project, DEFAULT_PATH) : path;
    if (path == null && !tracts.exists()) {
      getLog().info("No tracts to run: there is no " + DEFAULT_PATH + ".");
      return 0;
    }
    // On a run of seconds the optimising compiler costs more than it saves.
    List<String> java = new ArrayList<>(List.of(jvm, "-XX:TieredStopAtLevel=1"));
    java.addAll(jvmArguments);
    List<String> arguments =
        new ArrayList<>(List.of(command, tracts.toString(), "--recursive", "--out=" + out));
    arguments.addAll(options);
    // No tract's name starts with a dot.
    Path home = out.toPath().resolve(".bin");
    try {
      return new ForkedCommand(java, jar.toPath(), classPath, project.toPath(), home)
          .run(arguments, getLog()::info);
    } catch (IOException e) {
      throw new MojoExecutionException("Tracts could not be run. " + e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new MojoExecutionException("Tracts was interrupted.", e);
    }
  }

  /** For a status that is no verdict. */
  static MojoExecutionException error(int status) {
    return new MojoExecutionException(
        status == 2
            ? "Tracts refused its input; the lines above say why."
            : "Tracts ended with status " + status + "; see the lines above.");
  }
}
