package org.tracts.judge;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.eclipse.emf.common.util.Diagnostic;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.Diagnostician;
import org.eclipse.emf.ecore.util.EObjectValidator;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.ecore.util.EcoreValidator;
import org.tracts.builtin.BuiltIn;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.io.ModelFiles;
import org.tracts.io.XmiResource;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.model.Resources;
import org.tracts.ocl.Invariant;
import org.tracts.ocl.eval.Blame;
import org.tracts.ocl.eval.ViolationCause;
import org.tracts.tract.Contract;

/**
 * The last judge of an Ecore or UML model. It loads the model's file with the generated classes,
 * and has EMF's Diagnostician run the validator that comes with them.
 */
public final class GeneratedValidator {
  /** UML2's objects share one cache, which threads cannot. */
  private static final Object UML_LOCK = new Object();

  private static final Map<BuiltIn, Map<Integer, String>> CODES = new ConcurrentHashMap<>();

  /**
   * One complaint.
   *
   * @param objects those of the model that it names, the validated one first
   * @param feature the name of the feature that it is about, if it says
   * @param error false for what is only a warning
   */
  public record Complaint(
      String rule, List<EObject> objects, Optional<String> feature, boolean error, String message) {
    /** A validator in Java does not say what it read, so this is a guess at what to change. */
    public Blame blame(RandomGenerator random) {
      EObject culprit = objects.get(objects.size() == 1 ? 0 : random.nextInt(1, objects.size()));
      List<EStructuralFeature> set =
          Features.stored(culprit.eClass()).stream()
              .filter(culprit::eIsSet)
              .filter(
                  each ->
                      !(each instanceof EReference link
                          && (link.isContainment() || link.isContainer())))
              .toList();
      List<EStructuralFeature> repeated =
          set.stream()
              .filter(each -> each.getName().equals("name"))
              .filter(
                  name ->
                      objects.stream()
                              .filter(
                                  other ->
                                      other.eClass().getFeatureID(name) >= 0
                                          && Objects.equals(culprit.eGet(name), other.eGet(name)))
                              .count()
                          > 1)
              .toList();
      List<EStructuralFeature> named =
          set.stream().filter(each -> feature.equals(Optional.of(each.getName()))).toList();
      List<EStructuralFeature> suspects =
          !repeated.isEmpty() ? repeated : named.isEmpty() ? set : named;
      // What grows in the place of a large tree would bring faults of its own.
      return suspects.isEmpty()
              || repeated.isEmpty() && random.nextInt(2 + culprit.eContents().size()) == 0
          ? new Blame.Delete(culprit)
          : new Blame.Redraw(
              Lists.map(suspects, each -> new ViolationCause.Read(culprit, each)),
              List.of(),
              false);
    }
  }

  /** A file without a complaint. The generator asks of each batch just before the judge does. */
  private record Sound(Contract contract, URI place, byte[] xmi) {}

  private static final ThreadLocal<Deque<Sound>> LATEST = ThreadLocal.withInitial(ArrayDeque::new);
  private static final int KEPT_FILES = 64;
  private static final int KEPT_BYTES = 1 << 20;

  private final BuiltIn kind;
  private final Contract contract;
  private final Model model;
  private final Map<EObject, EObject> originals = new LinkedHashMap<>();
  private final List<Complaint> complaints = new ArrayList<>();

  private GeneratedValidator(BuiltIn kind, Contract contract, Model model) {
    this.kind = kind;
    this.contract = contract;
    this.model = model;
  }

  /**
   * The complaints, apart from those about rules that the contract skips or wants broken. There are
   * none unless its metamodel is built in.
   */
  public static List<Complaint> check(Contract contract, Model model) {
    Optional<BuiltIn> kind = contract.metamodel().builtIn();
    if (kind.isEmpty() || model.roots().isEmpty()) {
      return List.of();
    }
    GeneratedValidator validator = new GeneratedValidator(kind.get(), contract, model);
    synchronized (kind.get() == BuiltIn.UML ? UML_LOCK : validator) {
      validator.run();
    }
    List<String> waived =
        Stream.concat(
                contract.skipped().stream(),
                contract.invariants().stream().filter(Invariant::negated).map(Invariant::name))
            .map(name -> letters(name.substring(name.lastIndexOf(':') + 1)))
            .toList();
    return validator.complaints.stream()
        .filter(complaint -> !waived.contains(letters(complaint.rule())))
        .toList();
  }

  private static String letters(String name) {
    return name.replace("_", "").toLowerCase(Locale.ROOT);
  }

  private void run() {
    XmiResource file = file();
    XmiResource loaded =
        ModelFiles.newResource(
            contract.metamodel().generated(),
            file.getURI().isFile() ? Resources.path(file) : Path.of("model.xmi"));
    try {
      byte[] xmi =
          file.builtInFile().isPresent() ? file.builtInFile().get() : file.write(lost -> {});
      for (Sound known : LATEST.get()) {
        if (known.contract() == contract
            && Arrays.equals(known.xmi(), xmi)
            && known.place().equals(loaded.getURI())) {
          return;
        }
      }
      loaded.read(xmi);
      pair(loaded.getContents(), model.roots());

      for (EObject root : loaded.getContents()) {
        new Labelled().validate(root).getChildren().forEach(this::add);
      }
      if (complaints.isEmpty()) {
        remember(new Sound(contract, loaded.getURI(), xmi));
      }
    } catch (BadInputException | StackOverflowError e) {
      complaints.add(
          new Complaint(
              "XMI",
              model.roots().subList(0, 1),
              Optional.empty(),
              true,
              "the generated classes of " + kind.word() + " cannot load it: " + e.getMessage()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      if (kind == BuiltIn.UML) {
        List.copyOf(loaded.getResourceSet().getResources()).forEach(Resource::unload);
      }
    }
  }

  private static void remember(Sound file) {
    Deque<Sound> latest = LATEST.get();
    while (latest.size() >= KEPT_FILES
        || latest.stream().mapToLong(known -> known.xmi().length).sum() > KEPT_BYTES) {
      latest.removeLast();
    }
    latest.addFirst(file);
  }

  private XmiResource file() {
    if (model.roots().get(0).eResource() instanceof XmiResource own
        && own.getContents().equals(model.roots())) {
      return own;
    }
    XmiResource file = ModelFiles.newSourceResource();
    file.getContents().addAll(EcoreUtil.copyAll(model.roots()));
    return file;
  }

  /** Matches the loaded objects with the model's, by their places. */
  private void pair(List<?> loaded, List<?> own) {
    for (int i = 0; i < Math.min(loaded.size(), own.size()); i++) {
      EObject twin = (EObject) loaded.get(i);
      EObject original = (EObject) own.get(i);
      originals.put(twin, original);
      for (EReference part : original.eClass().getEAllContainments()) {
        EStructuralFeature same = twin.eClass().getEStructuralFeature(part.getName());
        if (same != null && original.eIsSet(part)) {
          pair(Features.unresolvedValues(twin, same), Features.unresolvedValues(original, part));
        }
      }
    }
  }

  /** Ecore's generated classes add objects, for which their nearest container stands. */
  private EObject original(EObject loaded) {
    return loaded == null || originals.containsKey(loaded)
        ? originals.get(loaded)
        : original(loaded.eContainer());
  }

  private void add(Diagnostic found) {
    List<?> data = found.getData() == null ? List.of() : found.getData();
    List<EObject> objects =
        Stream.concat(
                data.stream(),
                found.getChildren().stream()
                    .flatMap(child -> Stream.ofNullable(child.getData()))
                    .flatMap(List::stream))
            .filter(EObject.class::isInstance)
            .map(each -> original((EObject) each))
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    Optional<EStructuralFeature> feature =
        data.stream()
            .filter(each -> each instanceof EStructuralFeature own && original(own) == null)
            .map(EStructuralFeature.class::cast)
            .findFirst();
    boolean basic = EObjectValidator.DIAGNOSTIC_SOURCE.equals(found.getSource());
    if (found.getSeverity() < Diagnostic.WARNING
        || objects.isEmpty()
        || basic && feature.filter(bounded -> isIgnored(objects.get(0), bounded)).isPresent()) {
      return;
    }
    complaints.add(
        new Complaint(
            basic
                ? feature.map(Features::name).orElse(objects.get(0).eClass().getName())
                : rule(found, objects.get(0).eClass()),
            objects,
            feature.map(EStructuralFeature::getName),
            // UML2 reports most breaches of the specification as warnings.
            found.getSeverity() >= Diagnostic.ERROR || kind == BuiltIn.UML,
            found.getMessage() + " (" + Model.describe(objects.get(0)) + ")"));
  }

  private boolean isIgnored(EObject object, EStructuralFeature feature) {
    EClass type = object.eClass();
    return contract.ignored().stream()
        .anyMatch(member -> member.covers(type, type.getEStructuralFeature(feature.getName())));
  }

  /** The name under which the class declares the rule, which its code's constant starts with. */
  private String rule(Diagnostic found, EClass type) {
    boolean own =
        found
            .getSource()
            .equals(
                kind == BuiltIn.UML ? "org.eclipse.uml2.uml" : EcoreValidator.DIAGNOSTIC_SOURCE);
    String constant =
        own
            ? CODES
                .computeIfAbsent(kind, GeneratedValidator::codes)
                .getOrDefault(found.getCode(), "")
            : "";
    return Stream.concat(Stream.of(type), type.getEAllSuperTypes().stream())
        .flatMap(
            each ->
                Stream.concat(
                    EcoreUtil.getConstraints(each).stream(),
                    each.getEOperations().stream().map(EOperation::getName)))
        .filter(name -> letters(constant).startsWith(letters(name)))
        .max(Comparator.comparingInt(String::length))
        .orElse(
            own ? constant : type.getName().equals("EAnnotation") ? "WellFormed" : type.getName());
  }

  private static Map<Integer, String> codes(BuiltIn kind) {
    Map<Integer, String> codes = new HashMap<>();
    for (Field field : kind.validator().getClass().getDeclaredFields()) {
      if (field.getType() == int.class
          && Modifier.isPublic(field.getModifiers())
          && !field.getName().endsWith("COUNT")) {
        try {
          codes.put(field.getInt(null), field.getName().replaceFirst(".*__", ""));
        } catch (IllegalAccessException e) {
          throw new IllegalStateException(e);
        }
      }
    }
    return codes;
  }

  /** EMF's own labels hold an address, which would differ from run to run. */
  private final class Labelled extends Diagnostician {
    @Override
    public String getObjectLabel(EObject object) {
      return Model.describe(Objects.requireNonNullElse(original(object), object));
    }
  }
}
