package org.tracts.atl;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.xmi.impl.XMIResourceImpl;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.diagnostic.InvalidAtlException;
import org.tracts.atl.syntax.AtlParser;

/**
 * A case in {@code modules/*.txt}: "=== title", a module, ">>>", and all that it should give on the
 * sample disk. A line "---" begins a library, or a module to superimpose.
 */
record ModuleCase(String title, String text, String expected) {

  static List<ModuleCase> all() throws IOException {
    List<ModuleCase> cases = new ArrayList<>();
    try (Stream<Path> files = Files.list(Fixtures.RESOURCES.resolve("modules"))) {
      for (Path file : files.sorted().toList()) {
        Stream.of(Files.readString(file).split("(?m)^=== "))
            .skip(1)
            .map(ModuleCase::parse)
            .forEach(cases::add);
      }
    }
    return cases;
  }

  private static ModuleCase parse(String section) {
    String[] parts = section.split("(?m)^>>>$", -1);
    String[] head = parts[0].split("\n", 2);
    return new ModuleCase(head[0], head[1], parts[1].strip());
  }

  AtlProgram compile() {
    List<String> files = List.of(text.split("(?m)^---\n"));
    Unit[] others =
        IntStream.range(1, files.size())
            .mapToObj(i -> AtlParser.parse("m" + i + ".atl", Fixtures.withHeader(files.get(i))))
            .toArray(Unit[]::new);
    return Fixtures.compile(files.get(0), others);
  }

  /** The diagnostics, the log, and then the failure or the output models. */
  String outcome() {
    List<String> lines = new ArrayList<>();
    try {
      AtlProgram program = compile();
      program.warnings().forEach(warning -> lines.add(warning.toString()));
      Map<String, Resource> outputs =
          Fixtures.resources(program.module().outputs(), XMIResourceImpl::new);
      RunResult result =
          program.run(
              Fixtures.resources(program.module().inputs(), Fixtures::disk),
              outputs,
              new RunOptions(false, false, line -> lines.add("log: " + line)));
      result.warnings().forEach(warning -> lines.add("run: " + warning));
      result.value().ifPresent(value -> lines.add("result: " + value));
      result.files().forEach((path, content) -> lines.add("file " + path + ": " + content));
      outputs.forEach(
          (name, model) -> Fixtures.outline(model).forEach(line -> lines.add(name + " " + line)));
    } catch (InvalidAtlException e) {
      e.diagnostics().forEach(diagnostic -> lines.add(diagnostic.toString()));
    } catch (AtlRunException e) {
      lines.add("fails: " + e.describe());
    }
    return String.join("\n", lines);
  }

  @Override
  public String toString() {
    return title;
  }
}
