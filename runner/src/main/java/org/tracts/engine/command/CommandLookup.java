package org.tracts.engine.command;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tracts.engine.command.CommandEngine.Command;
import org.tracts.execution.process.ChildProcesses;
import org.tracts.input.Position;

/** Finds a command's program before anything is drawn, so that a missing one fails no model. */
final class CommandLookup {
  /** The program and its arguments up to a script or jar, with NUL between them. */
  private static final Pattern SCRIPT =
      Pattern.compile(
          "(?:[^\0]*/)?(?:(?:python[\\d.]*|node|ruby|perl|sh|bash)\0|java\0(?:-[DX][^\0]*\0)*-jar\0)([^-{\0][^{\0]*)(?:\0.*)?",
          Pattern.DOTALL);

  private CommandLookup() {}

  static CommandProgram resolve(Command command, boolean hasTarget) {
    boolean batch = command.takesBatches();
    String target = batch ? CommandEngine.TARGETS : CommandEngine.TARGET;
    if (hasTarget && !command.uses(target)) {
      throw command.error("pass the program '" + target + "', where it is to write");
    }
    Path folder = command.folder();
    List<String> arguments = new ArrayList<>(command.arguments());
    try {
      arguments.set(0, program(command, folder).toString());
      requireScript(command, folder);
    } catch (InvalidPathException e) {
      throw command.error("not a program's name: " + e.getReason());
    }
    return new CommandProgram(
        arguments, folder.toFile(), batch, command.rejects(), hasTarget, command.timeout());
  }

  /** An interpreter that lacks its script exits as if the transformation had failed. */
  private static void requireScript(Command command, Path folder) {
    Matcher script = SCRIPT.matcher(String.join("\0", command.arguments()));
    if (script.matches() && !Files.exists(folder.resolve(script.group(1)))) {
      throw command.error("no such file: " + Position.shown(folder.resolve(script.group(1))));
    }
  }

  private static Path program(Command command, Path folder) {
    String name = command.arguments().get(0);
    Path local = folder.resolve(name);
    if (!name.contains("/") && !name.contains(File.separator)) {
      String hint =
          Files.isRegularFile(local)
              ? "for the one beside the tract, write './" + name + "'"
              : name.contains(" ")
                  ? "make each argument an item of the list"
                  : "install it, or give its path";

      return ChildProcesses.onPath(name)
          .orElseThrow(
              () -> command.error("there is no program '" + name + "' on the PATH; " + hint));
    }
    if (!ChildProcesses.isProgram(local)) {
      throw command.error(
          Files.exists(local)
              ? Position.shown(local)
                  + " is not executable; make it so, or name its interpreter first"
              : "no such program: " + Position.shown(local));
    }
    return local;
  }
}
