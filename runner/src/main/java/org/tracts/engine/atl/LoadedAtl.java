package org.tracts.engine.atl;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.AtlRunException;
import org.tracts.atl.ExpressionObserver;
import org.tracts.atl.RunOptions;
import org.tracts.atl.RunResult;
import org.tracts.atl.StepBudget;
import org.tracts.atl.ast.Span;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.diagnostic.Diagnostic;
import org.tracts.atl.model.Classifiers;
import org.tracts.atl.trace.CallSite;
import org.tracts.atl.trace.Origin;
import org.tracts.atl.trace.Trace;
import org.tracts.collect.Lists;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.CrashLines;
import org.tracts.engine.Finding;
import org.tracts.engine.LoadedTransformation;
import org.tracts.engine.Metamodels;
import org.tracts.engine.TextOutput;
import org.tracts.engine.TraceEntry;
import org.tracts.input.Limit;
import org.tracts.input.TextFile;
import org.tracts.io.XmiResource;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;

/** An ATL module, bound to the source, the target and any fixed inputs. */
final class LoadedAtl implements LoadedTransformation {
  private final AtlProgram program;
  private final CrashLines lines;
  private final Metamodels metamodels;
  private final boolean interModelReferences;
  private final long steps;
  private final boolean givesText;
  private final Map<String, Supplier<Resource>> fixedInputs = new HashMap<>();
  private final Map<String, String> inputModels;
  private final Map<String, String> outputModels;
  private AtlFeedback feedback;

  LoadedAtl(AtlBinding.BoundModule atl, Metamodels metamodels) {
    this.metamodels = metamodels;
    interModelReferences = atl.interModelReferences();
    steps = atl.steps();
    inputModels = atl.inputModels();
    outputModels = atl.outputModels();
    givesText = atl.givesText();
    Map<String, List<EPackage>> packages = new HashMap<>();
    atl.metamodels().forEach((name, files) -> packages.put(name, metamodels.roots(files)));
    program = AtlFiles.compile(atl.units().stream().map(AtlFiles::parse).toList(), packages);
    lines = new CrashLines(atl.units(), program.probes());
    for (Unit.ModelDeclaration input : program.module().inputs()) {
      File file = atl.fixedInputs().get(input.name().text());
      if (file != null) {
        byte[] bytes = TextFile.bytes(file.toPath(), Limit.XML_BYTES);
        // Read anew for each model, since a module can change its inputs.
        List<EPackage> roots = packages.get(input.metamodel().text());
        Supplier<Resource> reader =
            () -> {
              XmiResource resource = metamodels.newTarget(file.toPath());
              resource.submodels().expect(List.of());
              roots.forEach(root -> Metamodels.register(root, resource));
              resource.read(bytes);
              return resource;
            };
        reader.get();
        fixedInputs.put(input.name().text(), reader);
      }
    }
  }

  AtlProgram program() {
    return program;
  }

  @Override
  public Result transform(Resource source, Resource target, boolean trace, Consumer<String> log) {
    return transform(
        program,
        StepBudget.unlimited(),
        source,
        target,
        options(trace, log),
        ExpressionObserver.NONE);
  }

  @Override
  public Result transformWithFeedback(Resource source, Resource target, Consumer<String> log) {
    if (feedback == null) {
      feedback = new AtlFeedback(this);
    }
    return feedback.run(source, target, log);
  }

  RunOptions options(boolean trace, Consumer<String> log) {
    return new RunOptions(trace, interModelReferences, log, steps);
  }

  /** The classes of the objects in the fixed inputs. */
  Stream<EClass> fixedClasses() {
    return fixedInputs.values().stream()
        .flatMap(input -> new Model(input.get().getContents()).objects().stream())
        .map(EObject::eClass);
  }

  /** Runs the module, or a mutant with the same header. */
  Result transform(
      AtlProgram variant,
      StepBudget budget,
      Resource source,
      Resource target,
      RunOptions options,
      ExpressionObserver observer) {
    Map<String, Resource> outputs = new LinkedHashMap<>();
    for (Unit.ModelDeclaration output : program.module().outputs()) {
      outputs.put(
          output.name().text(),
          outputs.isEmpty() && !givesText ? target : new XmiResource(target.getURI()));
    }

    try {
      RunResult run =
          onInputs(source, inputs -> variant.run(inputs, outputs, options, budget, observer));
      if (givesText) {
        return new Result(
            text(run, target),
            run.coverage(),
            List.of(),
            Lists.map(run.warnings(), Diagnostic::toString));
      }
      outputModels.forEach(
          (output, name) ->
              outputs
                  .get(output)
                  .getContents()
                  .forEach(root -> ((XmiResource) target).submodels().put(root, name)));
      outputs.values().stream()
          .skip(1)
          .forEach(other -> target.getContents().addAll(List.copyOf(other.getContents())));
      Optional<Metamodel> own = metamodels.target();
      if (run.misfit().isPresent() && own.isPresent()) {
        RunResult.Misfit misfit = run.misfit().get();
        Finding finding =
            new Finding(
                Finding.Kind.CONFORMANCE,
                misfit.feature(),
                misfit.message(),
                locations(List.of(misfit.site())));
        return new Result(
            Optional.of(finding),
            run.coverage(),
            entries(misfit.history(), source, target),
            List.of());
      }
      // A Problem of the target's metamodel is a result, to be checked like any other.
      return new Result(
          ProblemRejection.first(new Model(target.getContents()))
              .filter(problem -> own.stream().noneMatch(side -> side.contains(problem.eClass())))
              .map(ProblemRejection::rejection),
          run.coverage(),
          run.trace().map(whole -> entries(whole, source, target)).orElse(List.of()),
          run.warnings().stream().map(Diagnostic::toString).toList());
    } catch (AtlRunException e) {
      return new Result(
          Optional.of(crash(e)), e.coverage(), entries(e.trace(), source, target), List.of());
    }
  }

  private RunResult onInputs(Resource source, Function<Map<String, Resource>, RunResult> run) {
    List<String> names = inputModels.values().stream().distinct().toList();
    try (SeparateInputs drawn = new SeparateInputs(source, names, root -> modelOf(root, source))) {
      Map<String, Resource> inputs = new HashMap<>();
      for (String name : AtlFiles.names(program.module().inputs())) {
        inputs.put(
            name, fixedInputs.getOrDefault(name, () -> drawn.get(inputModels.get(name))).get());
      }
      return run.apply(inputs);
    }
  }

  /** A file need not name it where the root's class tells, as the narrowest metamodel then does. */
  private String modelOf(EObject root, Resource source) {
    Function<Unit.ModelDeclaration, Classifiers> classes =
        input -> program.metamodels().get(input.metamodel().text());
    return ((XmiResource) source)
        .submodels()
        .of(root)
        .orElseGet(
            () ->
                program.module().inputs().stream()
                    .filter(
                        input ->
                            inputModels.containsKey(input.name().text())
                                && classes.apply(input).contains(root.eClass()))
                    .min(Comparator.comparingInt(input -> classes.apply(input).roots().size()))
                    .map(input -> inputModels.get(input.name().text()))
                    .orElseThrow());
  }

  /** The target of a search is in no resource set, and so does not know the class of a file. */
  private Optional<Finding> text(RunResult run, Resource target) {
    Resource files = metamodels.newTarget(Path.of("text.xmi"));
    Optional<Finding> refusal = TextOutput.collect(() -> AtlText.addTo(files, run));
    target.getContents().addAll(List.copyOf(files.getContents()));
    return refusal;
  }

  private Finding crash(AtlRunException failure) {
    List<CodeLocation> stack = locations(failure.callStack());
    String place = stack.get(0).place();
    if (failure.isOutOfSteps()) {
      return new Finding(
          Finding.Kind.TIMEOUT,
          "",
          "%s, at %s:%d; if it is only slow, raise transformation.steps"
              .formatted(failure.getMessage(), stack.get(0).file(), stack.get(0).line()),
          stack);
    }
    return failure.conflict().isEmpty()
        ? lines.identify(new Finding(Finding.Kind.CRASH, place, failure.getMessage(), stack))
        : Finding.conflict(place, failure.getMessage(), locations(failure.conflict()))
            .identifiedBy(pair(failure.conflict()));
  }

  /** Which of two rules in conflict crashes depends on their order. */
  private static String pair(List<CallSite> rules) {
    return Finding.crashIdentity(
        rules.stream().map(CallSite::routine).sorted().collect(Collectors.joining(" ")),
        "conflict");
  }

  private static List<CodeLocation> locations(List<CallSite> calls) {
    return calls.stream().map(call -> location(call.routine(), call.span())).toList();
  }

  private static List<TraceEntry> entries(Trace trace, Resource source, Resource target) {
    List<TraceEntry> entries = new ArrayList<>();
    for (Trace.Creation made : trace.creations()) {
      EObject object = made.target();
      String path = object.eResource() == target ? target.getURIFragment(object) : "";
      String type = object.eClass().getName();
      entries.add(entry(TraceEntry.Kind.MADE, path, type, made.origin(), source));
    }
    for (Trace.Assignment set : trace.assignments()) {
      if (set.target().eResource() == target) {
        String path = target.getURIFragment(set.target());
        String feature = set.feature().getName();
        entries.add(entry(TraceEntry.Kind.SET, path, feature, set.origin(), source));
      }
    }
    for (Origin guard : trace.rejections()) {
      entries.add(entry(TraceEntry.Kind.REJECTED, "", "", guard, source));
    }
    return entries;
  }

  private static TraceEntry entry(
      TraceEntry.Kind kind, String path, String name, Origin origin, Resource source) {
    List<String> sources =
        origin.sources().stream()
            .filter(from -> from.eResource() == source)
            .map(source::getURIFragment)
            .toList();
    return new TraceEntry(kind, path, name, location(origin.rule(), origin.span()), sources);
  }

  /** Without the folder, so that results are the same from any working directory. */
  static CodeLocation location(String rule, Span span) {
    return new CodeLocation(rule, new File(span.file()).getName(), span.line());
  }
}
