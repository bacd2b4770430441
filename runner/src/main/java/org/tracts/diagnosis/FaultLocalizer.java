package org.tracts.diagnosis;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.collect.Lists;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;
import org.tracts.ocl.eval.ViolationCause;

/** Follows a trace back from what a violation read, to the lines that wrote it or failed to. */
final class FaultLocalizer {
  private static final double DIRECT = 1;
  private static final double LIKELY = 0.85;
  private static final double ON_THE_WAY = 0.7;
  private static final double NEARBY = 0.55;
  private static final double REMOTE = 0.4;

  /** The share of an object's weight that the one of the enclosing iterator gets. */
  private static final double OUTER = 0.7;

  /** The share for a value of an object that was made from none of those in question. */
  private static final double ASIDE = 0.8;

  private static final int MAX_OPERANDS = 1_000;

  private final ViolationEvidence evidence;
  private final TraceBlame blame;
  private final Provenance trace;
  private final Metamodel target;

  /** The objects that the constraint fails for, each with its weight, the innermost first. */
  private final Map<EObject, Double> subjects = new LinkedHashMap<>();

  private final Set<EObject> misses = new HashSet<>();

  /** The innermost source object among the subjects, or else those among the operands. */
  private final Set<EObject> inQuestion = new LinkedHashSet<>();

  FaultLocalizer(ViolationEvidence evidence, TraceBlame blame, Metamodel target) {
    this.target = target;
    this.evidence = evidence;
    this.blame = blame;
    trace = blame.trace();
    double weight = DIRECT;
    for (ViolationCause cause : innermostFirst()) {
      if (cause.kind() == ViolationCause.Kind.NEAREST_MISS) {
        cause.objects().forEach(misses::add);
      } else if (cause.kind() == ViolationCause.Kind.COUNTEREXAMPLE) {
        for (EObject object : cause.objects().toList()) {
          subjects.putIfAbsent(object, weight);
        }
        weight *= OUTER;
      }
    }
    subjects.putIfAbsent(evidence.violator(), weight);
    subjects.keySet().stream().filter(trace::inSource).limit(1).forEach(inQuestion::add);
    if (inQuestion.isEmpty()) {
      evidence.compared().filter(trace::inSource).limit(MAX_OPERANDS).forEach(inQuestion::add);
    }
  }

  /** Inner causes come first, and so win among equals. */
  private List<ViolationCause> innermostFirst() {
    List<ViolationCause> causes = evidence.causes();
    return Lists.tabulate(causes.size(), i -> causes.get(causes.size() - 1 - i));
  }

  void run() {
    evidence.feature().ifPresent(this::nonconforming);
    subjects.forEach((object, weight) -> blame.rejecters(weight, object));
    for (ViolationCause cause : innermostFirst()) {
      cause.reads().stream()
          .sorted(Comparator.comparing(read -> !isOwn(read.object())))
          .forEach(read -> read(cause, read));
      cause.tests().forEach(test -> tested(cause, test));
      sought(cause);
    }
    operands();
    subjects.forEach(this::surroundings);
  }

  /** The rules that made or matched a subject, and less so those of its parts and its container. */
  private void surroundings(EObject subject, double weight) {
    blame.makerAndGuards(NEARBY * weight, subject, "");
    blame.matchers(ON_THE_WAY * weight, subject);
    if (trace.inSource(subject)) {
      for (EObject part : subject.eContents()) {
        blame.rejecters(REMOTE * weight, part);
        blame.matchers(REMOTE * weight, part);
      }
      // An object that no rule takes is read by the rule of one that contains it.
      EObject owner = subject;
      while (owner != null && trace.images(owner).isEmpty()) {
        owner = owner.eContainer();
      }
      if (owner != null) {
        blame.matchers(NEARBY * weight, owner);
      }
    }
  }

  /** A feature may lack values because their sources were not matched. */
  private void nonconforming(EStructuralFeature feature) {
    blame.writers(DIRECT, evidence.violator(), feature);
    if (Features.values(evidence.violator(), feature).size() < feature.getLowerBound()) {
      for (EObject origin : trace.origins(evidence.violator())) {
        Stream.concat(origin.eContents().stream(), origin.eCrossReferences().stream())
            .filter(trace::isUnmatched)
            .forEach(near -> blame.rejecters(ON_THE_WAY, near));
      }
    }
  }

  /** Of two values that disagree, that of the violating object is the likelier to be wrong. */
  private boolean isOwn(EObject object) {
    return object == evidence.violator() || trace.origins(object).contains(evidence.violator());
  }

  private void read(ViolationCause cause, ViolationCause.Read read) {
    EObject object = read.object();
    EStructuralFeature feature = read.feature();
    if (!cause.isInnermost()) {
      boolean strayed = cause.objects().anyMatch(this::isUnrelatedMiss);
      blame.writers(strayed ? LIKELY : REMOTE, object, feature);
    } else if (isUnrelatedMiss(object)) {
      blame.writers(REMOTE, object, feature);
    } else {
      List<?> values = Features.values(object, feature);
      boolean passed = cause.reads().stream().anyMatch(next -> values.contains(next.object()));
      double weight = passed ? ON_THE_WAY : trace.isCopied(object, feature) ? NEARBY : LIKELY;
      boolean aside =
          !inQuestion.isEmpty()
              && !isInQuestion(object)
              && trace.origins(object).stream().noneMatch(subjects::containsKey);
      blame.writers(aside ? ASIDE * weight : weight, object, feature);
    }
  }

  private boolean isInQuestion(EObject made) {
    return subjects.containsKey(made)
        || trace.origins(made).stream().anyMatch(inQuestion::contains);
  }

  /**
   * A nearest miss that was made from another source object than the one in question is expected to
   * differ from it. The fault is more likely in what put it among the candidates.
   */
  private boolean isUnrelatedMiss(EObject object) {
    return misses.contains(object)
        && trace.inTarget(object)
        && subjects.keySet().stream().anyMatch(trace::inSource)
        && trace.origins(object).stream().noneMatch(subjects::containsKey);
  }

  private void tested(ViolationCause cause, ViolationCause.ClassTest test) {
    EObject object = test.object();
    boolean own = isInQuestion(object);
    if (test.type().isInstance(object)) {
      blame.makerAndGuards(own && cause.isInnermost() ? ON_THE_WAY : REMOTE, object, "");
    } else {
      blame.makerAndGuards(own ? DIRECT : ON_THE_WAY, object, isNo(test.type()));
    }
  }

  /** The constraint looked among the instances of classes, and a source may have given none. */
  private void sought(ViolationCause cause) {
    List<EClass> types = Lists.filter(cause.extents(), target::contains);
    if (types.isEmpty()
        || !cause.isInnermost() && cause.objects().noneMatch(this::isUnrelatedMiss)) {
      return;
    }
    for (EObject source : inQuestion) {
      List<EObject> images = trace.images(source);
      if (types.stream().noneMatch(type -> images.stream().anyMatch(type::isInstance))) {
        images.forEach(made -> blame.makerAndGuards(LIKELY, made, isNo(types.get(0))));
      }
    }
    for (EClass type : types) {
      String why = "makes the " + type.getName() + " objects that the constraint looks for";
      blame.blame(REMOTE, blame.module().outputs(type), why);
    }
  }

  private static String isNo(EClass type) {
    return ", which is no " + type.getName();
  }

  /** Where source objects are held against target objects, those that do not pair off stand out. */
  private void operands() {
    List<EObject> compared = evidence.compared().distinct().limit(MAX_OPERANDS).toList();
    Set<EObject> all = new HashSet<>(compared);
    boolean hasSources = compared.stream().anyMatch(trace::inSource);
    for (EObject object : compared) {
      if (trace.inSource(object)) {
        List<EObject> images = trace.images(object);
        List<EObject> counted = Lists.filter(images, all::contains);
        boolean odd = counted.size() != 1;
        blame.rejecters(odd ? LIKELY : REMOTE, object);
        for (EObject made : counted.isEmpty() ? images : counted) {
          blame.makerAndGuards(odd ? ON_THE_WAY : REMOTE, made, " from " + Model.describe(object));
        }
      } else {
        boolean odd = hasSources && trace.origins(object).stream().noneMatch(all::contains);
        blame.makerAndGuards(odd ? ON_THE_WAY : REMOTE, object, "");
      }
    }
  }
}
