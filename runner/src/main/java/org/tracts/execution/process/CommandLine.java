package org.tracts.execution.process;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;

/** A program and its arguments, as a tract names them at {@code position}. */
public record CommandLine(Position position, List<String> arguments) {
  /** The program and its arguments up to a script or jar, with NUL between them. */
  private static final Pattern SCRIPT =
      Pattern.compile(
          "(?:[^\0]*[/\\\\])?(?:(?:python[\\d.]*|node|ruby|perl|sh|bash)\0|java\0(?:-[DX][^\0]*\0)*-jar\0)([^-{\0][^{\0]*)(?:\0.*)?",
          Pattern.DOTALL);

  /** It runs in the folder of the file that names it. */
  public Path folder() {
    return position.file().toAbsolutePath().getParent();
  }

  /**
   * The arguments, with the program's full path first.
   *
   * @throws BadInputException if the program or its script is missing, which is to fail no model
   */
  public List<String> resolve() {
    List<String> resolved = new ArrayList<>(arguments);
    try {
      resolved.set(0, program().toString());
      requireScript();
    } catch (InvalidPathException e) {
      throw error("not a program's name: " + e.getReason());
    }
    return resolved;
  }

  private BadInputException error(String message) {
    return new BadInputException(position, message);
  }

  /** An interpreter that lacks its script exits as if the transformation had failed. */
  private void requireScript() {
    Matcher script = SCRIPT.matcher(String.join("\0", arguments));
    if (script.matches() && !Files.exists(folder().resolve(script.group(1)))) {
      throw error("no such file: " + Position.shown(folder().resolve(script.group(1))));
    }
  }

  private Path program() {
    String name = arguments.get(0);
    Path local = folder().resolve(name);
    if (!name.contains("/") && !name.contains(File.separator)) {
      String hint =
          Files.isRegularFile(local)
              ? "for the one beside the tract, write './" + name + "'"
              : name.contains(" ")
                  ? "make each argument an item of the list"
                  : "install it, or give its path";

      return ProgramFinder.SYSTEM
          .onPath(name)
          .orElseThrow(() -> error("there is no program '" + name + "' on the PATH; " + hint));
    }
    return ProgramFinder.SYSTEM
        .at(local)
        .orElseThrow(
            () ->
                error(
                    Files.exists(local)
                        ? Position.shown(local)
                            + " is not executable; make it so, or name its interpreter first"
                        : "no such program: " + Position.shown(local)));
  }
}
