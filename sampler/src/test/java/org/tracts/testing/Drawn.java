package org.tracts.testing;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.emf.ecore.EObject;
import org.tracts.io.ModelFiles;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.plan.Plan;
import org.tracts.plan.Sampler;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.tract.Tract;

/** A suite with its models, kept in memory. */
public record Drawn(Tract tract, Suite suite, Map<String, byte[]> files) {
  public static Drawn of(Tract tract, SamplingOptions sampling) {
    Map<String, byte[]> files = new ConcurrentHashMap<>();
    return new Drawn(tract, Sampler.draw(Plan.of(tract, sampling), files::put), files);
  }

  public static Drawn of(Tract tract, int size) {
    return of(tract, SamplingOptions.of(SampleSize.of(size), 0));
  }

  public List<Model> models(Stratum stratum) {
    return stratum.draws().stream()
        .map(path -> ModelFiles.read(tract.source().metamodel(), Path.of(path), files.get(path)))
        .toList();
  }

  public List<Model> models() {
    return suite.strata().stream().flatMap(stratum -> models(stratum).stream()).toList();
  }

  public static List<EObject> all(Model model, String className) {
    return model.objects().stream()
        .filter(object -> object.eClass().getName().equals(className))
        .toList();
  }

  public static Object get(EObject object, String feature) {
    return object.eGet(object.eClass().getEStructuralFeature(feature));
  }

  public static List<EObject> linked(EObject object, String reference) {
    return Features.values(object, object.eClass().getEStructuralFeature(reference)).stream()
        .map(EObject.class::cast)
        .toList();
  }
}
