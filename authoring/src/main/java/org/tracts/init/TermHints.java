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
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.TypeName;
import org.tracts.input.BadInputException;
import org.tracts.io.ModelFiles;
import org.tracts.judge.Judge;
import org.tracts.model.Features;
import org.tracts.progress.Progress;
import org.tracts.sampler.Plan;
import org.tracts.sampler.SampleSize;
import org.tracts.sampler.Sampler;
import org.tracts.sampler.SamplingOptions;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;

/** Proposes classifying terms, each of which a pilot sample has shown to go both ways. */
final class TermHints {
  private static final int MAX_TERMS = 3;
  private static final int MAX_OF_A_KIND = 12;
  private static final int PILOT_DRAWS = 100;

  /** {@code origin} ends the sentence "It is from". */
  record Hint(String name, String ocl, String origin) {}

  private final ModuleQueries code;
  private final AtlToOcl translator;
  private final Function<List<Hint>, Tract> reader;

  /** {@code reader} gives the tract with some terms, and throws if one of them is no good OCL. */
  TermHints(ModuleQueries code, Function<List<Hint>, Tract> reader) {
    this.code = code;
    this.translator = new AtlToOcl(code, "");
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
        Stream.of(guards(), conditions(), subclasses(), emptiness(), literals())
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
    return code.matchedRules().stream()
        .flatMap(
            rule ->
                rule
                    .guard()
                    .flatMap(
                        guard ->
                            some(
                                rule.sources().get(0).type(),
                                rule.sources().get(0).name().text(),
                                guard))
                    .map(
                        ocl ->
                            new Hint(
                                name("some", rule.name().text()),
                                ocl,
                                "the guard of " + rule.name().text()))
                    .stream());
  }

  private Stream<Hint> conditions() {
    return Stream.concat(
        code.matchedRules().stream()
            .flatMap(
                rule ->
                    conditions(
                        rule.name(),
                        rule.sources().get(0).type(),
                        rule.sources().get(0).name().text(),
                        ModuleQueries.expressions(rule))),
        code.helpers().stream()
            .filter(helper -> helper.context().isPresent())
            .flatMap(
                helper ->
                    conditions(
                        helper.name(),
                        helper.context().get(),
                        "self",
                        helper.body().descendants())));
  }

  private Stream<Hint> conditions(
      Name owner, TypeName type, String variable, List<Expr> expressions) {
    return expressions.stream()
        .flatMap(
            expression ->
                expression instanceof Expr.If choice
                    ? some(type, variable, choice.condition())
                        .map(
                            ocl ->
                                new Hint(
                                    name("in", owner.text()) + choice.span().line(),
                                    ocl,
                                    "a condition in " + owner.text()))
                        .stream()
                    : Stream.empty());
  }

  private Optional<String> some(TypeName type, String variable, Expr condition) {
    return code.sourceClass(type)
        .flatMap(
            owner ->
                translator
                    .of(condition, Map.of(variable, "x"), false)
                    .map(ocl -> some(owner, ocl)));
  }

  private String some(EClass type, String condition) {
    return AtlToOcl.name(code.source(), type) + ".allInstances()->exists(x | " + condition + ")";
  }

  private Stream<Hint> subclasses() {
    return code.source().concreteClasses().stream()
        .filter(
            type ->
                type.getESuperTypes().stream()
                    .anyMatch(above -> code.source().concreteKindsOf(above).size() > 1))
        .map(
            type ->
                new Hint(
                    name("has", type.getName()),
                    AtlToOcl.name(code.source(), type) + ".allInstances()->notEmpty()",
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

  private Stream<Hint> literals() {
    return features()
        .flatMap(
            feature ->
                feature.getEType() instanceof EEnum type
                    ? type.getELiterals().stream()
                        .map(
                            literal ->
                                new Hint(
                                    name("uses", literal.getName()),
                                    some(
                                        feature.getEContainingClass(),
                                        "x."
                                            + AtlToOcl.name(feature.getName())
                                            + "->includes("
                                            + AtlToOcl.name(code.source(), type)
                                            + "::"
                                            + AtlToOcl.name(literal.getName())
                                            + ")"),
                                    "a literal"))
                    : Stream.empty());
  }

  /** Those that the module reads come first. */
  private Stream<EStructuralFeature> features() {
    return Stream.concat(
            code.expressions().stream().flatMap(expression -> code.features(expression).stream()),
            code.source().concreteClasses().stream()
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
