package org.tracts.execution;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tracts.engine.CodeSources;
import org.tracts.execution.process.ChildProcesses;
import org.tracts.execution.worker.WorkerMain;

/** The command line of a worker JVM. */
final class WorkerCommand {
  private static final List<String> DEFAULTS =
      List.of(
          // Many workers with the JVM's default of a quarter of the memory could exhaust it.
          "-Xmx1g",
          "-XX:+UseSerialGC",
          "-XX:-UsePerfData",
          // Else a frequent exception loses its stack, and with it its place.
          "-XX:-OmitStackTraceInFastThrow",
          "-Dfile.encoding=UTF-8",
          "-Djava.awt.headless=true");

  /**
   * Not agents, JMX's port, logs or dumps, which two JVMs cannot share. Nor options for the user's
   * modules, which a worker has on its class path.
   */
  private static final Pattern INHERITED =
      Pattern.compile(
          "-Xmx.*|-D(?!com\\.sun\\.management\\.|jdk\\.module\\.).*|-[ed]a(:.*)?"
              + "|--add-(opens|exports)=(java|jdk)\\..*"
              + "|--add-modules=(,?((java|jdk)\\.[^,]*|ALL-SYSTEM|ALL-DEFAULT))+"
              + "|-XX:(SharedArchiveFile|TieredStopAtLevel|ArchiveRelocationMode)=.*"
              + "|-XX:\\+UnlockDiagnosticVMOptions");

  /** Windows takes 32,767 characters in a whole command line, and Linux 131,072 in one word. */
  private static final int LONGEST_WORD = 20_000;

  private WorkerCommand() {}

  static List<String> of(Path socket) throws IOException {
    List<String> command = new ArrayList<>();
    // As the leader of a POSIX session it can be told apart, with all that it starts.
    ChildProcesses.sessionStarter().ifPresent(setsid -> command.add(setsid.toString()));
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(DEFAULTS);
    command.addAll(inherited(ManagementFactory.getRuntimeMXBean().getInputArguments()));
    command.addAll(classPathOption(classPath(System.getProperties()), argumentFile(socket)));
    command.addAll(List.of(WorkerMain.class.getName(), socket.toString()));
    return command;
  }

  /** Where the options go that are too long. The caller deletes it with the socket. */
  static Path argumentFile(Path socket) {
    return Path.of(socket + ".arguments");
  }

  static List<String> classPathOption(String entries, Path file) throws IOException {
    if (entries.length() <= LONGEST_WORD) {
      return List.of("-cp", entries);
    }
    String option = "-cp \"" + entries.replaceAll("[\\\\\"]", "\\\\$0") + "\"";
    byte[] bytes = option.getBytes(System.getProperty("native.encoding"));
    return List.of("@" + Files.write(file, bytes, StandardOpenOption.CREATE_NEW));
  }

  static List<String> inherited(List<String> options) {
    return options.stream().filter(INHERITED.asMatchPredicate()).toList();
  }

  /**
   * Tracts and EMF come from where this JVM has them, since a launcher that loads tests with a
   * class loader of its own leaves them out of {@code java.class.path}.
   */
  static String classPath(Properties system) {
    Stream<String> loaded =
        Stream.concat(Stream.of(CodeSources.of(WorkerMain.class)), CodeSources.emf().stream())
            .map(File::toString);
    Stream<String> declared =
        Stream.of("java.class.path", "jdk.module.path")
            .flatMap(key -> Stream.of(system.getProperty(key, "").split(File.pathSeparator)))
            .filter(entry -> !entry.isEmpty());
    return String.join(File.pathSeparator, Stream.concat(loaded, declared).distinct().toList());
  }
}
