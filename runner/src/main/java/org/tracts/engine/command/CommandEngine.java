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
    if (!(setting instanceof Setting.Items) || setting.list().isEmpty()) {
      throw setting.error(
          "no shell reads this, so list the program and each argument, as in"
              + " [python3, convert.py, '{source}', '{target}']");
    }
    List<String> arguments = setting.list().stream().map(CommandEngine::argument).toList();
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

  private static String argument(Setting item) {
    if (item instanceof Setting.Mapping) {
      throw item.error("YAML reads this as a map; put it in quotes, as in '{source}'");
    }
    if (item.string().indexOf(0) >= 0) {
      throw item.error("an argument cannot hold a NUL character");
    }
    return item.string();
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

    BadInputException error(String message) {
      return new BadInputException(position, message);
    }

    /** It runs in the folder of the file that names it. */
    Path folder() {
      return position.file().toAbsolutePath().getParent();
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
      return new CompiledTransformation(
          CommandLookup.resolve(this, tract.target().isPresent()), List.of());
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
