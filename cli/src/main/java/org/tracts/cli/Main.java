package org.tracts.cli;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.tracts.concurrent.LargeStack;
import org.tracts.execution.WorkerHost;
import org.tracts.input.BadInputException;
import org.tracts.results.Verdict;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code tracts} command. */
@Command(
    name = "tracts",
    description = "Tests a model transformation against its contract on random models.",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    synopsisSubcommandLabel = "COMMAND",
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:The tract holds, or the command did its job",
      "1:The tract is violated",
      "2:Bad input or usage, or no valid model in scope",
      "3:Inconclusive",
      "70:A fault in Tracts"
    })
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          InitCommand.class,
          PlanCommand.class,
          SampleCommand.class,
          RunCommand.class,
          CheckCommand.class,
          EnumerateCommand.class,
          MutateCommand.class,
          MergeCommand.class,
          AssumeCommand.class,
          BaselineCommand.class,
          CompareCommand.class,
          AtlCommand.class,
          CompletionCommand.class);

  private final Terminal terminal;
  private final WorkerHost host;

  private Main(Terminal terminal, WorkerHost host) {
    this.terminal = terminal;
    this.host = host;
  }

  public static void main(String[] args) {
    Locale.setDefault(Locale.ROOT);
    if (args.length > 0 && List.of("plan", "sample").contains(args[0])) {
      // Only a transformation may ask for any locale but the root, and the JDK would list them all.
      System.getProperties().putIfAbsent("java.locale.providers", "SPI");
    }
    System.exit(status(args));
  }

  static int status(String... args) {
    AtomicInteger status = new AtomicInteger(ExitStatus.OUR_FAULT);
    try {
      Thread command =
          LargeStack.COMMAND
              .threads("tracts")
              .newThread(() -> status.set(execute(Terminal.system(), WorkerHost.JVM, args)));
      command.start();
      command.join();
    } catch (InterruptedException | Error e) {
      // Left to the JVM this would end with 1, which means a violated tract.
      System.err.println("tracts: cannot start: " + e);
    }
    return status.get();
  }

  static int execute(Terminal terminal, WorkerHost host, String... args) {
    CommandLine root = new CommandLine(new Main(terminal, host));
    try {
      addCommands(root, args);
      return root.setExecutionStrategy(Main::dispatch)
          .setOut(terminal.out())
          .setErr(terminal.err())
          .setExpandAtFiles(false)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setParameterExceptionHandler((e, given) -> misused(e, args, terminal))
          .setExecutionExceptionHandler((e, line, parsed) -> failed(e, line, terminal))
          .execute(args);
    } catch (RuntimeException | Error e) {
      CommandLine.ParseResult parsed = root.getParseResult();
      return failed(e, parsed == null ? root : last(parsed), terminal);
    }
  }

  /** Reading the options of them all takes picocli longer than many a command takes. */
  private static void addCommands(CommandLine root, String[] args) {
    for (Class<?> command : COMMANDS) {
      if (TractCommand.class.isAssignableFrom(command)
          && args.length > 0
          && command.getAnnotation(Command.class).name().equals(args[0])) {
        root.addSubcommand(command);
        return;
      }
    }
    COMMANDS.forEach(root::addSubcommand);
    root.addSubcommand(MachineLink.command());
  }

  /** The launcher sets this property when the JVM did not start with the user's options. */
  private static int dispatch(CommandLine.ParseResult parsed) {
    String failure = System.getProperty("tracts.failure");
    if (failure != null) {
      throw new CommandLine.ExecutionException(
          last(parsed), failure, new BadInputException(failure));
    }
    return new CommandLine.RunLast().execute(parsed);
  }

  private static CommandLine last(CommandLine.ParseResult parsed) {
    return (parsed.hasSubcommand() ? parsed.subcommand() : parsed).commandSpec().commandLine();
  }

  private static int failed(Throwable failure, CommandLine command, Terminal terminal) {
    int status = ExitStatus.of(failure, terminal);
    if (status != ExitStatus.of(Verdict.INCONCLUSIVE)) {
      String error =
          failure instanceof BadInputException ? failure.getMessage() : failure.toString();
      StaleReports.withdraw(command, error, terminal);
    }
    return status;
  }

  private static int misused(
      CommandLine.ParameterException mistake, String[] args, Terminal terminal) {
    int status = ExitStatus.ofUsage(mistake, terminal);
    CommandLine command = mistake.getCommandLine();
    if (command.getCommand() instanceof StaleReports.Publisher) {
      // The path and --out may stand after the mistake.
      command.getCommandSpec().parser().collectErrors(true);
      command.getParent().parseArgs(args);
      StaleReports.withdraw(command, mistake.getMessage(), terminal);
    }
    return status;
  }

  Terminal terminal() {
    return terminal;
  }

  WorkerHost host() {
    return host;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"tracts " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }
}
