package org.tracts.junit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.lang3.function.Failable;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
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
        new Model(Lists.concat(roots, outside(roots)))
            .objects().stream()
                .map(object -> EmfPackages.root(object.eClass().getEPackage()))
                .distinct()
                .toList());
  }

  /** The roots of the other models that it leads to, but for those that any reader can find. */
  private static List<EObject> outside(List<EObject> roots) {
    List<EObject> found = new ArrayList<>(roots);
    Set<EObject> seen = new HashSet<>(roots);
    for (int i = 0; i < found.size(); i++) {
      for (EObject object : new Model(List.of(found.get(i))).objects()) {
        for (EObject linked : object.eCrossReferences()) {
          EObject root = EcoreUtil.getRootContainer(linked);
          if (seen.add(root) && root.eResource() != null && !isLibrary(root)) {
            found.add(root);
          }
        }
      }
    }
    return found.subList(roots.size(), found.size());
  }

  private static boolean isLibrary(EObject root) {
    String uri = String.valueOf(root.eResource().getURI());
    return uri.startsWith("pathmap:")
        || root instanceof EPackage pack && uri.equals(pack.getNsURI());
  }

  /** The model as the tract's classes read it, with links into a like copy of what is outside. */
  private static Model copy(Tract tract, List<EObject> roots, Consumer<String> dangling)
      throws IOException {
    EcoreUtil.Copier copier = new EcoreUtil.Copier();
    XmiResource own = ModelFiles.newSourceResource();
    own.getContents().addAll(copier.copyAll(roots));
    XmiResource others = ModelFiles.newSourceResource();
    others.setURI(XmiResource.uri(Path.of("outside.xmi")));
    others.getContents().addAll(copier.copyAll(outside(roots)));
    copier.copyReferences();

    XmiResource read = ModelFiles.newResource(tract.source().metamodel(), Path.of("model.xmi"));
    XmiResource beside = new XmiResource(others.getURI());
    read.getResourceSet().getResources().add(beside);
    beside.keepingFlaws().read(others.write(notItsFault -> {}));
    read.keepingFlaws().read(own.write(dangling));
    return new Model(read.getContents());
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
    List<String> lines = new ArrayList<>();
    Consumer<String> dangling = link -> lines.add("it refers to an object in no model: " + link);
    Model copy = Failable.get(() -> copy(tract, roots, dangling));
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
