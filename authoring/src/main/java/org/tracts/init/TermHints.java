package org.tracts.init;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EEnumLiteral;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Helper;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.TypeName;
import org.tracts.input.BadInputException;
import org.tracts.io.ModelFiles;
import org.tracts.judge.Judge;
import org.tracts.model.Features;
import org.tracts.plan.Plan;
import org.tracts.plan.Sampler;
import org.tracts.progress.Progress;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;

/** Proposes classifying terms, each of which a pilot sample has shown to go both ways. */
final class TermHints {
  private static final int MAX_TERMS = 3;
  private static final int MAX_OF_A_KIND = 12;
  private static final int PILOT_DRAWS = 100;

  /** {@code origin} ends the sentence "It is from". */
  record Hint(String name, String ocl, String origin) {}

  private final ModuleQueries queries;
  private final AtlToOcl translator;
  private final Function<List<Hint>, Tract> reader;

  /** {@code reader} gives the tract with some terms, and throws if one of them is no good OCL. */
  TermHints(ModuleQueries queries, Function<List<Hint>, Tract> reader) {
    this.queries = queries;
    this.translator = new AtlToOcl(queries, "");
    this.reader = reader;
  }

  /**
   * Each must split every stratum of those before it, so all the strata are known to have models.
   */
  List<Hint> choose(Progress progress) {
    Tract plain = reader.apply(List.of());
    Map<String, byte[]> pilot = new ConcurrentSkipListMap<>();
    Sampler.Sink keep =
        (path, xmi) -> {
          pilot.put(path, xmi);
          progress.step();
        };
    progress.phase(
        "Drawing",
        PILOT_DRAWS,
        () ->
            Sampler.draw(Plan.of(plain, SamplingOptions.of(SampleSize.of(PILOT_DRAWS), 0)), keep));
    List<Hint> chosen = new ArrayList<>();
    List<Hint> candidates =
        Stream.of(
                guards(),
                conditions(),
                subclasses(),
                emptiness(),
                features().flatMap(this::literals))
            .flatMap(kind -> kind.limit(MAX_OF_A_KIND))
            .toList();
    for (Hint candidate : candidates) {
      if (chosen.size() < MAX_TERMS
          && chosen.stream().noneMatch(hint -> hint.name().equals(candidate.name()))) {
        chosen.add(candidate);
        if (!splits(chosen, pilot.values())) {
          chosen.remove(candidate);
        }
      }
    }
    return chosen;
  }

  private boolean splits(List<Hint> terms, Collection<byte[]> pilot) {
    Tract tract;
    try {
      tract = reader.apply(terms);
    } catch (BadInputException e) {
      return false;
    }
    Judge judge = new Judge(tract);
    Set<List<TermValue>> strata =
        pilot.stream()
            .map(
                xmi ->
                    judge.classify(
                        ModelFiles.read(tract.source().metamodel(), Path.of("pilot.xmi"), xmi)))
            .collect(Collectors.toSet());
    return strata.size() == 1 << terms.size()
        && strata.stream().noneMatch(values -> values.contains(TermValue.UNDEFINED));
  }

  private Stream<Hint> guards() {
    return queries.matchedRules().stream().flatMap(this::guard);
  }

  private Stream<Hint> guard(Rule rule) {
    Rule.Source source = rule.sources().get(0);
    String owner = rule.name().text();
    return rule.guard().flatMap(guard -> some(source.type(), source.name().text(), guard)).stream()
        .map(ocl -> new Hint(name("some", owner), ocl, "the guard of " + owner));
  }

  private Stream<Hint> conditions() {
    List<Hint> hints = new ArrayList<>();
    for (Rule rule : queries.matchedRules()) {
      Rule.Source source = rule.sources().get(0);
      hints.addAll(
          conditions(
              rule.name(), source.type(), source.name().text(), ModuleQueries.expressions(rule)));
    }
    for (Helper helper : queries.helpers()) {
      List<Expr> body = helper.body().descendants();
      helper
          .context()
          .ifPresent(type -> hints.addAll(conditions(helper.name(), type, "self", body)));
    }
    return hints.stream();
  }

  private List<Hint> conditions(Name owner, TypeName type, String variable, List<Expr> body) {
    List<Hint> hints = new ArrayList<>();
    for (Expr expression : body) {
      if (expression instanceof Expr.If choice) {
        String name = name("in", owner.text()) + choice.span().line();
        some(type, variable, choice.condition())
            .ifPresent(ocl -> hints.add(new Hint(name, ocl, "a condition in " + owner.text())));
      }
    }
    return hints;
  }

  private Optional<String> some(TypeName type, String variable, Expr condition) {
    Optional<String> ocl = translator.of(condition, Map.of(variable, "x"), false);
    return queries.sourceClass(type).flatMap(owner -> ocl.map(text -> some(owner, text)));
  }

  private String some(EClass type, String condition) {
    return AtlToOcl.name(queries.source(), type) + ".allInstances()->exists(x | " + condition + ")";
  }

  private Stream<Hint> subclasses() {
    return queries.source().concreteClasses().stream()
        .filter(
            type ->
                type.getESuperTypes().stream()
                    .anyMatch(above -> queries.source().concreteKindsOf(above).size() > 1))
        .map(
            type ->
                new Hint(
                    name("has", type.getName()),
                    AtlToOcl.name(queries.source(), type) + ".allInstances()->notEmpty()",
                    "a subclass"));
  }

  private Stream<Hint> emptiness() {
    return features()
        .filter(
            feature ->
                !feature.isRequired() && (feature.isMany() || feature.getDefaultValue() == null))
        .map(
            feature ->
                new Hint(
                    name("empty", feature.getEContainingClass().getName(), feature.getName()),
                    some(
                        feature.getEContainingClass(),
                        "x." + AtlToOcl.name(feature.getName()) + "->isEmpty()"),
                    "a feature that may be empty"));
  }

  private Stream<Hint> literals(EStructuralFeature feature) {
    if (!(feature.getEType() instanceof EEnum type)) {
      return Stream.empty();
    }
    String includes =
        "x."
            + AtlToOcl.name(feature.getName())
            + "->includes("
            + AtlToOcl.name(queries.source(), type)
            + "::";
    return type.getELiterals().stream()
        .map(EEnumLiteral::getName)
        .map(
            literal ->
                new Hint(
                    name("uses", literal),
                    some(feature.getEContainingClass(), includes + AtlToOcl.name(literal) + ")"),
                    "a literal"));
  }

  /** Those that the module reads come first. */
  private Stream<EStructuralFeature> features() {
    return Stream.concat(
            queries.expressions().stream()
                .flatMap(expression -> queries.features(expression).stream()),
            queries.source().concreteClasses().stream()
                .flatMap(type -> Features.stored(type).stream()))
        .distinct();
  }

  private static String name(String first, String... words) {
    return Stream.of(words)
        .map(word -> word.replaceAll("\\W", ""))
        .filter(word -> !word.isEmpty())
        .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
        .collect(Collectors.joining("", first, ""));
  }
}
