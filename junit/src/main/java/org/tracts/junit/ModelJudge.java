package org.tracts.junit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.commons.lang3.function.Failable;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.collect.Lists;
import org.tracts.diagnosis.Explainer;
import org.tracts.engine.Finding;
import org.tracts.io.ModelFiles;
import org.tracts.io.XmiResource;
import org.tracts.judge.Judge;
import org.tracts.judge.Violation;
import org.tracts.model.Conformance;
import org.tracts.model.Model;
import org.tracts.ocl.Invariant;
import org.tracts.oracle.Violations;
import org.tracts.reports.FailureText;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/** Holds a test's own objects against OCL, by judging a copy as the source of a small tract. */
final class ModelJudge {
  private static final int MAX_KEPT = 32;
  private static final Pattern DOCUMENT =
      Pattern.compile("(?s)(\\s|--[^\\n]*+|/\\*.*?\\*/)*+(context|package|import)\\s.*");

  /** By the text of their files, since an assertion may run on thousands of models. */
  private static final Map<Map<String, String>, Tract> TRACTS = new ConcurrentHashMap<>();

  private ModelJudge() {}

  /** What is wrong with the model by its metamodel alone. */
  static List<String> nonconformities(List<EObject> roots) {
    List<String> faults =
        Lists.map(Conformance.check(new Model(roots)), Conformance.Fault::message);
    if (!faults.isEmpty() || roots.isEmpty()) {
      return faults;
    }
    Tract tract = read(tractOf(roots));
    return explained(tract, roots, tract.source().invariants());
  }

  /** Why a model with at least one root breaks the OCL. */
  static List<String> breaches(List<EObject> roots, String ocl) {
    EClass root = roots.get(0).eClass();
    String document =
        DOCUMENT.matcher(ocl).matches()
            ? ocl
            : "context _'%s'::_'%s' inv expression: %s"
                .formatted(root.getEPackage().getName(), root.getName(), ocl);
    Tract tract = read(tractOf(roots).assuming(document));
    if (tract.source().constraints().isEmpty()) {
      throw new IllegalArgumentException("this OCL has no invariant: " + ocl);
    }
    return explained(tract, roots, tract.source().constraints());
  }

  private static CodeTract tractOf(List<EObject> roots) {
    return CodeTract.of(
        new Model(roots)
            .objects().stream()
                .map(object -> EmfPackages.root(object.eClass().getEPackage()))
                .distinct()
                .toList());
  }

  private static Tract read(CodeTract built) {
    if (TRACTS.size() > MAX_KEPT) {
      TRACTS.clear();
    }
    return TRACTS.computeIfAbsent(
        built.files("model"),
        files -> TractReader.read(CodeTract.write(files, Failable.get(ModelJudge::newFolder))));
  }

  /** It stays, since messages point into it. */
  private static Path newFolder() throws IOException {
    return Files.createTempDirectory(
        Files.createDirectories(JunitSettings.defaultOut().resolve("assertions.tract")), "");
  }

  private static List<String> explained(Tract tract, List<EObject> roots, List<Invariant> wanted) {
    if (wanted.isEmpty()) {
      return List.of();
    }
    XmiResource file = ModelFiles.newSourceResource();
    file.getContents().addAll(EcoreUtil.copyAll(roots));
    List<String> lines = new ArrayList<>();
    byte[] xmi =
        Failable.get(
            () ->
                file.write(
                    dangling -> lines.add("it refers to an object in no model: " + dangling)));
    Model copy = ModelFiles.read(tract.source().metamodel(), Path.of("model.xmi"), xmi);
    List<String> names = Lists.map(wanted, Invariant::name);
    Explainer explainer = new Explainer(tract, Optional.empty());
    for (Violation violation : new Judge(tract).source(copy).violations()) {
      if (names.contains(violation.name())) {
        Finding finding = Violations.finding(violation);
        lines.add(
            String.join("\n", FailureText.explained(finding, explainer.ofSource(finding, copy)))
                .strip());
      }
    }
    return lines;
  }
}
