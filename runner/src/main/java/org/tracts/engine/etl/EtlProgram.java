package org.tracts.engine.etl;

import java.io.File;
import java.util.List;
import org.eclipse.epsilon.common.parse.problem.ParseProblem;
import org.eclipse.epsilon.eol.dom.Parameter;
import org.eclipse.epsilon.etl.EtlModule;
import org.eclipse.epsilon.etl.dom.TransformationRule;
import org.tracts.engine.LoadedTransformation;
import org.tracts.engine.Metamodels;
import org.tracts.engine.Program;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;

/** The text of an ETL module, with the names by which it knows the two models. */
record EtlProgram(File file, String text, String sourceName, String targetName) implements Program {
  @Override
  public LoadedTransformation load(Metamodels metamodels) {
    return new LoadedEtl(this, metamodels);
  }

  EtlModule parse() {
    EtlModule module = new EtlModule();
    try {
      module.parse(text, file);
    } catch (Exception e) {
      throw new BadInputException(Position.of(file.toPath()), "cannot be read as ETL: " + e);
    }
    for (ParseProblem problem : module.getParseProblems()) {
      if (problem.getSeverity() == ParseProblem.ERROR) {
        throw new BadInputException(
            new Position(file.toPath(), problem.getLine(), problem.getColumn() + 1),
            problem.getReason());
      }
    }
    return module;
  }

  /** Epsilon would find a rule's unknown model only at run time, and fail every draw. */
  void check() {
    for (TransformationRule rule : parse().getDeclaredTransformationRules()) {
      check(rule.getSourceParameter());
      rule.getTargetParameters().forEach(this::check);
    }
  }

  private void check(Parameter parameter) {
    String[] parts = parameter.getTypeName().split("!", 2);
    if (parts.length == 2 && !List.of(sourceName, targetName).contains(parts[0])) {
      throw new BadInputException(
          new Position(file.toPath(), parameter.getRegion().getStart().getLine(), 0),
          String.format(
              "the models are called %s and %s, not %s; name them in the tract, as in 'models: {source: IN, target: OUT}'",
              sourceName, targetName, parts[0]));
    }
  }
}
