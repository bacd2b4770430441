package org.tracts.precondition;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.collect.Lists;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.ocl.print.Implication;
import org.tracts.precondition.Template.Kind;
import org.tracts.tract.Tract;

/**
 * The invariants of some common kinds that all of a tract's examples keep, and not just vacuously.
 */
public final class LikelyInvariants {

  private static final int LEAST_USES = 2;

  private final ConditionParser parser;
  private final List<Specimen> examples;

  private LikelyInvariants(Tract tract) {
    parser = new ConditionParser(tract);
    examples =
        Lists.map(
            tract.scope().examples().models(),
            model -> new Specimen(model, new BitSet(), tract.definitions()));
  }

  /**
   * By kind, and each in the most general context in which it holds.
   *
   * @param code if there is any, they are only about the features that it names
   */
  public static List<Template> of(Tract tract, List<String> code) {
    LikelyInvariants finder = new LikelyInvariants(tract);
    List<Model> models = tract.scope().examples().models();
    Templates templates = new Templates(tract.scope(), models);
    Vocabulary read = new Vocabulary(code);
    List<Template> kept = new ArrayList<>();
    models.stream()
        .flatMap(model -> templates.about(model).stream())
        .distinct()
        .filter(
            one ->
                one.kind().isCommon()
                    && one.subject() instanceof EStructuralFeature
                    && (code.isEmpty() || read.has(one.subject())))
        .flatMap(finder::withNarrower)
        .forEach(
            one -> {
              if (kept.stream().noneMatch(other -> covers(other, one)) && finder.holds(one)) {
                kept.add(one);
              }
            });
    kept.sort(Comparator.comparing(Template::kind));
    return kept;
  }

  /** That a feature is never empty may hold of only some of the classes that have it. */
  private Stream<Template> withNarrower(Template general) {
    Stream<EClass> classes =
        instances(general).map(EObject::eClass).filter(type -> general.kind() == Kind.NEVER_EMPTY);
    return Stream.concat(Stream.of(general.invariant().context()), classes)
        .distinct()
        .map(
            type ->
                new Template(
                    general.kind(),
                    new Implication(type, general.invariant().conclusion()),
                    general.subject()));
  }

  private static boolean covers(Template kept, Template next) {
    return kept.kind() == next.kind()
        && kept.subject() == next.subject()
        && kept.invariant().context().isSuperTypeOf(next.invariant().context());
  }

  private Stream<EObject> instances(Template template) {
    EClass context = template.invariant().context();
    return examples.stream()
        .flatMap(one -> one.model.objects().stream())
        .filter(object -> context.isSuperTypeOf(object.eClass()));
  }

  private boolean holds(Template template) {
    EStructuralFeature feature = (EStructuralFeature) template.subject();
    // Values are unique by chance unless two of them meet.
    boolean shown =
        template.kind() != Kind.UNIQUE
            ? instances(template).filter(object -> object.eIsSet(feature)).count() >= LEAST_USES
            : feature instanceof EAttribute
                ? examples.stream()
                    .anyMatch(
                        one ->
                            one.instances(template.invariant().context()).cardinality()
                                >= LEAST_USES)
                : instances(template)
                    .anyMatch(object -> Features.values(object, feature).size() >= LEAST_USES);
    if (!shown) {
      return false;
    }
    Implication invariant = template.invariant();
    SourceCondition body = parser.parse(invariant.context(), invariant.body());
    return body.parsed.isPresent()
        && examples.stream()
            .allMatch(one -> one.truth(body).holds().equals(one.instances(invariant.context())));
  }
}
