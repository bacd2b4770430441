package org.tracts.engine.command;

import java.io.File;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.tracts.engine.CompiledTransformation;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.EngineSettings;
import org.tracts.engine.TextOutput;
import org.tracts.engine.command.CommandProgram.Output;
import org.tracts.execution.process.CommandLine;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.input.Setting;
import org.tracts.scope.Range;
import org.tracts.tract.Engine;
import org.tracts.tract.Tract;

/** Reads a command line with its placeholders. */
public final class CommandEngine implements Engine {
  static final String SOURCE = "{source}";
  static final String TARGET = "{target}";
  static final String SOURCES = "{sources}";
  static final String TARGETS = "{targets}";

  /**
   * EX_DATAERR. An interpreter exits with 1 on an uncaught error, so that cannot be the default.
   */
  private static final int DATA_ERROR = 65;

  @Override
  public List<String> keys() {
    return List.of("command", "rejects");
  }

  @Override
  public DeclaredTransformation read(Setting.Mapping keys, Duration timeout, Charset encoding) {
    Setting setting = keys.get("command").orElseThrow();
    List<String> arguments = setting.command("[python3, convert.py, '{source}', '{target}']");
    List<Integer> rejects = EngineSettings.rejects(keys, new Range(1, 255), List.of(DATA_ERROR));
    Command command = new Command(setting.position(), timeout, arguments, rejects);
    boolean single = command.uses(SOURCE) || command.uses(TARGET);
    boolean batch = command.uses(SOURCES) || command.uses(TARGETS);
    if (single == batch || !command.uses(single ? SOURCE : SOURCES)) {
      throw setting.error(
          "pass the program either the files '{source}' and '{target}', or the folders"
              + " '{sources}' and '{targets}'");
    }
    return command;
  }

  /**
   * @param arguments the program and then its arguments, with the placeholders still in them
   * @param rejects the exit statuses by which it rejects a model
   */
  record Command(Position position, Duration timeout, List<String> arguments, List<Integer> rejects)
      implements DeclaredTransformation {
    boolean uses(String placeholder) {
      return arguments.stream().anyMatch(argument -> argument.contains(placeholder));
    }

    private Path folder() {
      return new CommandLine(position, arguments).folder();
    }

    @Override
    public List<String> settings() {
      return Stream.concat(arguments.stream(), Stream.of(rejects.toString())).toList();
    }

    @Override
    public List<Path> files() {
      return arguments.stream()
          .map(argument -> new File(folder().toFile(), argument))
          .filter(File::isFile)
          .map(File::toPath)
          .toList();
    }

    @Override
    public CompiledTransformation compile(Tract tract) {
      boolean batch = takesBatches();
      String target = batch ? TARGETS : TARGET;
      Output output =
          tract.target().isEmpty()
              ? Output.NONE
              : !TextOutput.isWanted(tract)
                  ? Output.MODEL
                  : batch || uses(target) ? Output.FILES : Output.PRINTED;
      if (output != Output.NONE && output != Output.PRINTED && !uses(target)) {
        throw new BadInputException(
            position, "pass the program '" + target + "', where it is to write");
      }
      List<String> resolved = new CommandLine(position, arguments).resolve();
      return new CompiledTransformation(
          new CommandProgram(resolved, folder().toFile(), batch, rejects, output, timeout),
          List.of());
    }

    @Override
    public boolean startsProcesses() {
      return true;
    }

    @Override
    public boolean takesBatches() {
      return uses(SOURCES);
    }
  }
}
