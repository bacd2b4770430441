package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.tracts.results.Results;
import org.tracts.store.JsonFile;

/** A user's folder, and the commands given in it. */
final class Project {
  private final Path folder;
  private String said = "";

  Project(Path folder) {
    this.folder = folder;
  }

  /** A tract called {@code copy} draws one number from 1 to 10, which {@code M.atl} is to copy. */
  static Project ofNumbers(Path folder) throws IOException {
    Project project = new Project(folder);
    project.write(
        "n.emf",
        "@namespace(uri=\"urn:n\", prefix=\"n\") package n; class N { attr int[1] value; }");
    project.write(
        "same.ocl", "context n:src::N inv same: trg::N.allInstances()->one(value = n.value)");
    project.write(
        "tract.yaml",
        """
        name: copy
        source: {metamodel: n.emf}
        target: {metamodel: n.emf}
        source-target: same.ocl
        transformation: {atl: M.atl}
        scope: {values: {N.value: 1..10}}
        """);
    project.module("M.atl", "n.value");
    return project;
  }

  static String number(int value) {
    return "<n:N xmlns:n='urn:n' value='" + value + "'/>";
  }

  void module(String file, String value) throws IOException {
    write(
        file,
        "module M; create O : N from I : N;\nrule Copy { from n : N!N to m : N!N (value <- "
            + value
            + ") }");
  }

  void moduleWrongOn(int value) throws IOException {
    module("M.atl", "if n.value = " + value + " then 0 else n.value endif");
  }

  Path path(String file) {
    return folder.resolve(file);
  }

  Path write(String file, String text) throws IOException {
    Files.createDirectories(path(file).getParent());
    return Files.writeString(path(file), text);
  }

  void replace(String file, String old, String text) throws IOException {
    assertThat(path(file)).content().contains(old);
    write(file, Files.readString(path(file)).replace(old, text));
  }

  void copy(Path from, String to) throws IOException {
    try (Stream<Path> paths = Files.walk(from)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        write(Path.of(to).resolve(from.relativize(file)).toString(), Files.readString(file));
      }
    }
  }

  /** The content of each file below a folder, by its path. */
  Map<String, String> files(String below) throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(path(below))) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        files.put(path(below).relativize(file).toString(), Files.readString(file));
      }
    }
    return files;
  }

  /** Gives a command, in which {@code @} stands for the folder, and returns its exit status. */
  int tracts(String line) {
    Outcome outcome =
        Outcome.of(
            Arrays.stream(line.split(" +"))
                .map(word -> word.replace("@", folder + "/"))
                .toArray(String[]::new));
    said = outcome.out() + outcome.err();
    return outcome.status();
  }

  /** Asserts a command's exit status, and some of what it says. */
  void expect(int status, String line, String... phrases) {
    assertThat(tracts(line)).as("%s%n%s", line, said).isEqualTo(status);
    for (String phrase : phrases) {
      assertThat(said).contains(phrase);
    }
  }

  String said() {
    return said;
  }

  Results results(String in) {
    return JsonFile.read(path(in).resolve(Results.FILE), Results.class, Results.FORMAT);
  }
}
