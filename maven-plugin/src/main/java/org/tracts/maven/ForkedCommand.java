package org.tracts.maven;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * The {@code tracts} command for one project.
 *
 * @param jvm the {@code java} program and its options
 * @param classPath the project's, which is no part of the JVM's, so that no two libraries clash
 * @param project the folder to run in
 * @param home the folder for its own files
 */
record ForkedCommand(List<String> jvm, Path jar, List<String> classPath, Path project, Path home) {
  /** Its exit status. {@code output} gets the lines of both streams. */
  int run(List<String> arguments, Consumer<String> output)
      throws IOException, InterruptedException {
    List<String> command = prepare();
    // A JVM that cannot start exits with 1, as a violated tract does. A debugger would wait here.
    List<String> trial = new ArrayList<>(command);
    trial.removeIf(option -> option.matches("(-agentlib:jdwp|-Xrunjdwp).*"));
    trial.add(1, "--dry-run");
    List<String> said = new ArrayList<>();
    if (start(trial, said::add) != 0) {
      throw new IOException("Java did not start: " + String.join(" ", said));
    }
    command.addAll(arguments);
    return start(command, output);
  }

  /** Writes the class path, which may be too long for a command line, and a script for reports. */
  private List<String> prepare() throws IOException {
    Path entries = Files.write(Files.createDirectories(home).resolve("classpath"), classPath);
    boolean windows = File.separatorChar == '\\';
    Path script = home.resolve(windows ? "tracts.cmd" : "tracts");
    List<String> command = new ArrayList<>(jvm);
    command.add("-Dtracts.classpath=@" + entries);
    command.add(
        "-Dtracts.command=" + (script.startsWith(project) ? project.relativize(script) : script));
    command.addAll(List.of("-cp", jar.toString(), "org.tracts.cli.Main"));
    Files.writeString(script, windows ? batchScript(command) : shellScript(command))
        .toFile()
        .setExecutable(true);
    return command;
  }

  private static String shellScript(List<String> command) {
    return command.stream()
        .map(word -> "'" + word.replace("'", "'\\''") + "'")
        .collect(Collectors.joining(" ", "#!/bin/sh\nexec ", " \"$@\"\n"));
  }

  /** The file is UTF-8, which {@code cmd.exe} reads only under that code page. */
  static String batchScript(List<String> command) {
    String line =
        command.stream()
            .map(word -> '"' + word.replace("%", "%%").replace("\"", "\"\"") + '"')
            .collect(Collectors.joining(" ", "@", " %*\r\n"));
    return line.matches("\\p{ASCII}*") ? line : "@chcp 65001 >nul\r\n" + line;
  }

  private int start(List<String> command, Consumer<String> output)
      throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(project.toFile()).redirectErrorStream(true);
    // As the launcher does. In a container with no locale, Java can name only files in ASCII.
    if (System.getProperty("native.encoding", "").matches("ANSI_X3.4-1968|(US-)?ASCII")) {
      builder.environment().put("LC_ALL", "C.UTF-8");
    }
    Process process = builder.start();
    Thread ending = new Thread(process::destroy);
    Runtime.getRuntime().addShutdownHook(ending);
    try (BufferedReader lines = process.inputReader(StandardCharsets.UTF_8)) {
      process.getOutputStream().close();
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        output.accept(line);
      }
      return process.waitFor();
    } finally {
      process.destroy();
      Runtime.getRuntime().removeShutdownHook(ending);
    }
  }
}
