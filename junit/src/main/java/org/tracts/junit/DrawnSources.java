package org.tracts.junit;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.junit.jupiter.api.Named;
import org.tracts.collect.Lists;
import org.tracts.execution.process.TemporaryFolder;
import org.tracts.input.Limit;
import org.tracts.input.TextFile;
import org.tracts.pipeline.Pipeline;
import org.tracts.progress.Progress;
import org.tracts.reports.Wording;
import org.tracts.suite.DrawnModel;
import org.tracts.suite.Status;
import org.tracts.suite.Suite;

/** The models of a tract's suite, as data for a test. */
final class DrawnSources {
  private DrawnSources() {}

  /**
   * Draws them all, and reads each when it is asked for. The strata take turns, so that the first
   * few models are a fair part of the whole.
   */
  static Stream<Named<Resource>> of(JunitSettings settings, TestedTract tested) {
    try (TemporaryFolder out = Failable.get(TemporaryFolder::new)) {
      Pipeline pipeline = new Pipeline(settings.sampling(), out.folder(), Progress.SILENT);
      Suite suite = pipeline.sample(tested.tract());
      if (suite.strata().stream().anyMatch(stratum -> stratum.status() == Status.UNKNOWN)) {
        throw new IllegalStateException(
            "not every stratum can be drawn:\n" + String.join("\n", suite.notes()));
      }
      Path folder = pipeline.folder(tested.tract());
      return Lists.map(
              Lists.interleave(suite.models(), model -> model.stratum().id()),
              model ->
                  Map.entry(
                      name(model), TextFile.bytes(folder.resolve(model.path()), Limit.XML_BYTES)))
          .stream()
          .map(model -> Named.of(model.getKey(), tested.models().source(model.getValue())));
    }
  }

  private static String name(DrawnModel model) {
    return Wording.terms(model.stratum()) + " #" + model.path().replaceAll(".*/0*|\\.xmi", "");
  }

  /** The model's one root. */
  static <T> T root(Resource model, Class<T> type) {
    List<EObject> roots = model.getContents();
    if (roots.size() != 1 || !type.isInstance(roots.get(0))) {
      throw new IllegalStateException(
          "a drawn model has the roots %s, and not one %s; set scope.roots to {%s: 1}"
              .formatted(
                  Lists.map(roots, root -> root.eClass().getName()),
                  type.getName(),
                  type.getSimpleName()));
    }
    return type.cast(roots.get(0));
  }
}
