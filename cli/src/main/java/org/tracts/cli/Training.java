package org.tracts.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Does the usual work once, for the launcher to list the classes that are worth archiving. */
final class Training {
  private Training() {}

  /** The arguments are a tract and a folder to write to. */
  public static void main(String[] args) {
    Locale.setDefault(Locale.ROOT);
    int status = 0;
    for (String command : List.of("sample --population uniform", "sample", "run --search 50")) {
      List<String> words = new ArrayList<>(List.of(command.split(" ")));
      words.addAll(
          List.of(args[0], "--size", "1", "--out", Path.of(args[1], words.get(0)).toString()));
      status |= Main.status(words.toArray(String[]::new));
    }
    System.exit(status);
  }
}
