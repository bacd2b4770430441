package org.tracts.symmetry;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.collect.Lists;
import org.tracts.graph.Graph;
import org.tracts.input.Position;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.model.XmiLiterals;
import org.tracts.ocl.Invariant;
import org.tracts.tract.Term;
import org.tracts.tract.Tract;

/**
 * When two source models of a tract are the same: if they differ only in which object is which,
 * which interchangeable value is which, and in orders that do not count. Threads may share one.
 */
public final class ModelEquivalence {
  private static final int MAX_LABELLED = 200;
  private static final int KEPT_HASHES = 10_000;
  private static final int KEPT_VALUES = 100;

  private record ClassForm(long colour, List<FeatureForm> stored) {}

  /**
   * {@code label} is that of an entry which has no place and no equal, and {@code values} has those
   * of some such values.
   */
  private record FeatureForm(
      EStructuralFeature feature, boolean ordered, long label, Map<Object, Long> values) {}

  private final Tract tract;
  private final boolean everyOrder;
  private final Observables observables = new Observables();
  private final InterchangeableValues tokens;
  private final Map<EClass, ClassForm> forms = new ConcurrentHashMap<>();
  private final Map<String, Long> hashes = new ConcurrentHashMap<>();

  /** {@code everyOrder} makes the order of each ordered feature count, read or not. */
  public ModelEquivalence(Tract tract, boolean everyOrder) {
    this.tract = tract;
    FlowAnalysis.run(
        Stream.concat(
                tract.source().all().stream().map(Invariant::body),
                tract.terms().stream().map(Term::expression))
            .toList(),
        tract.definitions(),
        false,
        observables);
    // What the target's objects are filed by says nothing of the source.
    Optional<Supplier<Position>> fileOrder = observables.fileOrder;
    FlowAnalysis.run(
        tract.sourceTarget().stream().map(Invariant::body).toList(),
        tract.definitions(),
        true,
        observables);
    observables.fileOrder = fileOrder;
    // EMF compares keys as lists.
    tract.scope().classes().stream()
        .flatMap(type -> type.getEAllReferences().stream())
        .forEach(reference -> observables.orders.addAll(reference.getEKeys()));
    this.everyOrder = everyOrder || observables.reflection.isPresent();
    this.tokens = new InterchangeableValues(tract.scope(), observables);
  }

  /** An end that no file holds has no order of its own. */
  public boolean ordered(EStructuralFeature feature) {
    return feature.isMany()
        && Features.isWritten(feature)
        && (everyOrder && feature.isOrdered() || observables.orders.contains(feature));
  }

  public InterchangeableValues tokens() {
    return tokens;
  }

  /** Where the classes are finer than the scope asks for, or may hide a difference. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    tokens
        .toldApart()
        .forEach(
            (attribute, where) ->
                notes.add(
                    "The values of "
                        + Features.name(attribute)
                        + " are not taken as interchangeable, because the OCL tells them apart ("
                        + place(where)
                        + ")."));
    observables.fileOrder.ifPresent(
        where ->
            notes.add(
                "The OCL may depend on the order of a set ("
                    + place(where)
                    + "). That order makes no class of its own: each class is judged by its one stored model."));
    return notes;
  }

  private String place(Supplier<Position> where) {
    return where.get().from(tract.file().getParent());
  }

  /** The same for two models just if they are the same in this sense. */
  public UUID digest(Model model) {
    return graph(model).canonicalForm().digest();
  }

  /** Another such digest, in linear time. Two large models that differ may rarely share one. */
  public UUID quickDigest(Model model) {
    return model.objects().size() > MAX_LABELLED ? graph(model).invariant() : graph(model).digest();
  }

  private Graph graph(Model model) {
    Graph graph = new Graph();
    Map<InterchangeableValues.Token, Integer> vertices = new HashMap<>();
    for (EObject object : model.objects()) {
      graph.vertex(form(object.eClass()).colour());
    }
    for (EObject object : model.objects()) {
      for (FeatureForm form : form(object.eClass()).stored()) {
        addEdges(model, object, form, graph, vertices);
      }
    }
    return graph;
  }

  private void addEdges(
      Model model,
      EObject object,
      FeatureForm form,
      Graph graph,
      Map<InterchangeableValues.Token, Integer> vertices) {
    EStructuralFeature feature = form.feature();
    EAttribute attribute = feature instanceof EAttribute own ? own : null;
    List<?> values = Features.values(object, feature);
    int from = model.indexOf(object);
    boolean repeats = values.size() > 1 && (attribute != null || !feature.isUnique());
    Map<Object, Integer> copies = repeats ? new HashMap<>() : null;
    for (int i = 0; i < values.size(); i++) {
      Object value = values.get(i);
      int place =
          form.ordered()
              ? i
              : repeats ? copies.merge(value == null ? "" : value, 1, Integer::sum) : 1;
      Optional<InterchangeableValues.Token> token =
          attribute != null ? tokens.of(attribute, value) : Optional.empty();
      int to =
          token.isPresent()
              ? vertices.computeIfAbsent(token.get(), t -> graph.vertex(t.kind()))
              : attribute == null ? model.indexOf((EObject) value) : -1;
      if (to < 0) {
        graph.edge(from, label(form, place, value), from);
      } else {
        graph.edge(from, place == 1 ? form.label() : hash(feature.getName() + " " + place), to);
      }
    }
  }

  private long label(FeatureForm form, int place, Object value) {
    boolean common = place == 1 && (value instanceof String || value instanceof Integer);
    Long label = common ? form.values().get(value) : null;
    if (label == null) {
      label = hash(form.feature().getName() + " " + place + " " + text(form.feature(), value));
      if (common && form.values().size() < KEPT_VALUES) {
        form.values().put(value, label);
      }
    }
    return label;
  }

  private static String text(EStructuralFeature feature, Object value) {
    if (value != null && feature instanceof EAttribute attribute) {
      return "'" + XmiLiterals.write(attribute.getEAttributeType(), value);
    }
    return value instanceof EObject outside ? EcoreUtil.getURI(outside).fragment() : "";
  }

  private ClassForm form(EClass type) {
    return forms.computeIfAbsent(
        type,
        own ->
            new ClassForm(
                hash(tract.source().metamodel().name(own)),
                Lists.map(
                    Features.stored(own),
                    feature ->
                        new FeatureForm(
                            feature,
                            ordered(feature),
                            hash(feature.getName() + " 1"),
                            new ConcurrentHashMap<>()))));
  }

  private long hash(String text) {
    Long hash = hashes.get(text);
    if (hash == null) {
      hash =
          UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).getLeastSignificantBits();
      if (hashes.size() < KEPT_HASHES) {
        hashes.put(text, hash);
      }
    }
    return hash;
  }
}
