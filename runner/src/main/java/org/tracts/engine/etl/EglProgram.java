package org.tracts.engine.etl;

import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.epsilon.common.module.ModuleElement;
import org.eclipse.epsilon.common.parse.problem.ParseProblem;
import org.eclipse.epsilon.egl.EgxModule;
import org.eclipse.epsilon.egl.internal.EglModule;
import org.eclipse.epsilon.eol.EolModule;
import org.eclipse.epsilon.eol.IEolModule;
import org.tracts.atl.trace.Probe;
import org.tracts.engine.LoadedTransformation;
import org.tracts.engine.Metamodels;
import org.tracts.engine.Program;
import org.tracts.engine.SourceFile;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.io.TextFiles;

/**
 * A template or an EGX module, and after it the files that it names.
 *
 * @param sources the text of each of the files
 * @param sourceName by which it knows the model
 */
record EglProgram(List<File> files, List<SourceFile> sources, String sourceName)
    implements Program {
  @Override
  public LoadedTransformation load(Metamodels metamodels) {
    return new LoadedEgl(this, metamodels);
  }

  File main() {
    return files.get(0);
  }

  /** The name of what a template itself prints: {@code schema.sql} for {@code schema.sql.egl}. */
  String outputName() {
    String name = main().getName().replaceFirst("\\.egl$", "");
    return name.lastIndexOf('.') > 0 ? name : TextFiles.DEFAULT_PATH;
  }

  /** The elements of each file, without those of its imports. */
  Map<File, List<ModuleElement>> parse() {
    Map<File, List<ModuleElement>> parsed = new LinkedHashMap<>();
    for (int i = 0; i < files.size(); i++) {
      parsed.put(files.get(i), EtlTree.ownElements(parse(files.get(i), sources.get(i).content())));
    }
    return parsed;
  }

  private static IEolModule parse(File file, String text) {
    IEolModule module =
        file.getName().endsWith(".egl")
            ? new EglModule()
            : file.getName().endsWith(".egx") ? new EgxModule() : new EolModule();
    try {
      module.parse(text, file);
    } catch (Exception e) {
      throw new BadInputException(Position.of(file.toPath()), "Epsilon cannot read this: " + e);
    }
    for (ParseProblem problem : module.getParseProblems()) {
      if (problem.getSeverity() == ParseProblem.ERROR) {
        throw new BadInputException(
            new Position(file.toPath(), problem.getLine(), Math.max(0, problem.getColumn() + 1)),
            problem.getReason());
      }
    }
    return module;
  }

  /** The points of all files, in their order. */
  List<Probe> probes(Map<File, List<ModuleElement>> parsed) {
    List<Probe> probes = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      SourceFile source = sources.get(i);
      probes.addAll(new EtlPoints(parsed.get(files.get(i))).probes(any -> source));
    }
    return probes;
  }
}
