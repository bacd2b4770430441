package org.tracts.engine.chain;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.tracts.atl.trace.Probe;
import org.tracts.collect.Lists;
import org.tracts.engine.CompiledTransformation;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.input.Position;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;
import org.tracts.ocl.Side;
import org.tracts.tract.Fingerprint;
import org.tracts.tract.Tract;

/**
 * Transformations of which each reads what the one before it made.
 *
 * @param places where the tract names each step
 */
record ChainTransformation(
    Position position,
    Duration timeout,
    Charset encoding,
    List<DeclaredTransformation> steps,
    List<Position> places,
    List<Tract> intermediates)
    implements DeclaredTransformation {

  @Override
  public List<String> settings() {
    List<String> settings = new ArrayList<>(Lists.map(steps, Fingerprint::of));
    for (Tract models : intermediates) {
      settings.add(models.inputsHash() + models.skipped());
    }
    return settings;
  }

  @Override
  public Map<String, List<Path>> submodels(Side side, Metamodel metamodel) {
    return steps.get(side == Side.SOURCE ? 0 : steps.size() - 1).submodels(side, metamodel);
  }

  @Override
  public List<Path> files() {
    return Stream.concat(
            steps.stream().flatMap(step -> step.files().stream()),
            intermediates.stream().flatMap(models -> Fingerprint.sideFiles(models).stream()))
        .distinct()
        .toList();
  }

  /** Steps that share a module or a library share its points. */
  @Override
  public CompiledTransformation compile(Tract tract) {
    Map<Probe, Integer> probes = new LinkedHashMap<>();
    List<CompiledTransformation.Step> compiled = new ArrayList<>();
    List<ChainProgram.Step> programs = new ArrayList<>();
    for (int i = 0; i < steps.size(); i++) {
      boolean last = i == intermediates.size();
      CompiledTransformation step =
          steps
              .get(i)
              .compile(
                  tract.running(
                      steps.get(i),
                      i == 0 ? tract.source() : intermediates.get(i - 1).source(),
                      last ? tract.target() : Optional.of(intermediates.get(i).source())));
      List<Integer> points = new ArrayList<>();
      for (Probe probe : step.probes().orElse(List.of())) {
        points.add(probes.computeIfAbsent(probe, key -> probes.size()));
      }
      compiled.add(new CompiledTransformation.Step(step, List.copyOf(points)));
      programs.add(new ChainProgram.Step(step.program(), List.copyOf(points)));
    }
    List<CompiledTransformation> all = Lists.map(compiled, CompiledTransformation.Step::compiled);
    return new CompiledTransformation(
        new ChainProgram(
            List.copyOf(programs),
            Lists.tabulate(
                intermediates.size(),
                i -> StepMetamodel.of(intermediates.get(i), places.get(i), encoding))),
        all.stream().flatMap(step -> step.sources().stream()).distinct().toList(),
        all.stream().flatMap(step -> step.warnings().stream()).distinct().toList(),
        Optional.of(List.copyOf(probes.keySet()))
            .filter(any -> all.stream().anyMatch(step -> step.probes().isPresent())),
        Optional.empty(),
        List.copyOf(compiled));
  }

  @Override
  public boolean startsProcesses() {
    return steps.stream().anyMatch(DeclaredTransformation::startsProcesses);
  }

  @Override
  public boolean keepsState() {
    return steps.stream().anyMatch(DeclaredTransformation::keepsState);
  }

  @Override
  public int defaultSearch() {
    return steps.stream()
        .mapToInt(DeclaredTransformation::defaultSearch)
        .reduce(SEARCH_IN_WORKERS, Math::min);
  }

  @Override
  public boolean isRejection(Model target) {
    return steps.get(steps.size() - 1).isRejection(target);
  }
}
