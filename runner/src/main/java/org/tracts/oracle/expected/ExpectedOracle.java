package org.tracts.oracle.expected;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.emf.ecore.EObject;
import org.tracts.collect.Lists;
import org.tracts.compare.Difference;
import org.tracts.compare.ModelComparison;
import org.tracts.engine.Finding;
import org.tracts.engine.InfrastructureFailure;
import org.tracts.engine.Metamodels;
import org.tracts.engine.TextOutput;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.TextFile;
import org.tracts.io.TextFiles;
import org.tracts.io.XmiResource;
import org.tracts.model.Model;
import org.tracts.oracle.Assessment;
import org.tracts.oracle.Contrast;
import org.tracts.oracle.KnownFailure;
import org.tracts.oracle.Observation;
import org.tracts.oracle.Oracle;
import org.tracts.oracle.TransformationRunner;
import org.tracts.tract.ExpectedTargets;
import org.tracts.tract.IgnoredParts;
import org.tracts.tract.Tract;

/**
 * Expects an example to give its stored target, with one finding for each example that does not.
 */
public final class ExpectedOracle implements Oracle {
  @Override
  public boolean appliesTo(Tract tract) {
    return Oracle.super.appliesTo(tract) && !tract.expectations().expected().pairs().isEmpty();
  }

  @Override
  public boolean looksFor(Tract tract, KnownFailure failure) {
    return failure.is(Finding.Kind.EXPECTED)
        && tract.expectations().expected().pairs().stream()
            .anyMatch(pair -> pair.name().equals(failure.place()) && Files.exists(pair.target()));
  }

  /** No model of a search has an expected target. */
  @Override
  public boolean needsWorker() {
    return false;
  }

  @Override
  public List<Assessment> assess(
      Tract tract, List<Observation> batch, TransformationRunner runner) {
    ExpectedTargets expected = tract.expectations().expected();
    return Lists.map(
        batch,
        seen ->
            seen.target()
                .flatMap(
                    any -> expected.of(seen.request().file().toPath(), seen.request().source()))
                .map(pair -> compare(tract, seen, pair))
                .orElse(Assessment.PASS));
  }

  /** One file of text stands for the one that was generated, whatever their names. */
  private static Model read(Tract tract, Observation seen, Path stored) {
    if (!TextOutput.isWanted(tract) || stored.toString().endsWith(".xmi")) {
      return seen.readOtherTarget(stored, TextFile.bytes(stored, Limit.XML_BYTES));
    }
    XmiResource text = Metamodels.of(tract).newTarget(seen.request().targetFile());
    List<EObject> made = seen.target().orElseThrow().roots();
    if (Files.isDirectory(stored) || made.size() != 1) {
      return TextFiles.given(stored, text);
    }
    TextFiles.add(text, TextFiles.path(made.get(0)), TextFile.bytes(stored, Limit.GENERATED_BYTES));
    return new Model(text.getContents());
  }

  private static Assessment compare(Tract tract, Observation seen, ExpectedTargets.Pair pair) {
    String file = Position.path(pair.target(), tract.file().getParent());
    if (!Files.exists(pair.target())) {
      // A folder need not serve every example, and a note names those that it does not.
      ExpectedTargets all = tract.expectations().expected();
      return all.folder().isPresent() && !all.present().isEmpty()
          ? Assessment.PASS
          : Assessment.undecided(
              new InfrastructureFailure(ExpectedTargets.lack(pair, tract.file().getParent())));
    }
    List<Difference> differences = List.of();
    String what;
    try {
      Model expected = read(tract, seen, pair.target());
      IgnoredParts ignored = tract.expectations().ignored();
      differences = ModelComparison.of(seen.target().orElseThrow(), expected, ignored);
      if (differences.isEmpty()) {
        return !expected.roots().isEmpty() && ignored.hidesAll(expected)
            ? Assessment.undecided(
                new InfrastructureFailure(
                    "reference.ignore leaves nothing of " + file + " to compare"))
            : Assessment.PASS;
      }
      what =
          "the target differs from "
              + file
              + ", which 'run --update-expected' would replace: "
              + Difference.summary(differences, "expected target");
    } catch (BadInputException e) {
      what =
          "the expected target cannot be read, and 'run --update-expected' would replace it: "
              + e.getMessage();
    }
    return Assessment.of(
        new Finding(Finding.Kind.EXPECTED, pair.name(), what),
        new Contrast(differences, "", WorkerReply.Ran.nothing()));
  }
}
