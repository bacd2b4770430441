package org.tracts.init;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.io.ModelFiles;
import org.tracts.judge.Judge;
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

  /** A pilot of large models has fewer, for about this many objects at the most. */
  private static final int PILOT_OBJECTS = 20_000;

  private static final int FEWEST_DRAWS = 30;
  private static final int SEVERAL = 2;

  /** {@code origin} ends the sentence "It is from". */
  record Hint(String name, String ocl, String origin) {}

  private final ModuleQueries queries;
  private final ReadClasses read;
  private final AtlToOcl translator;
  private final Function<List<Hint>, Tract> reader;

  /** {@code reader} gives the tract with some terms, and throws if one of them is no good OCL. */
  TermHints(ModuleQueries queries, ReadClasses read, Function<List<Hint>, Tract> reader) {
    this.queries = queries;
    this.read = read;
    this.translator = new AtlToOcl(queries, "");
    this.reader = reader;
  }

  /**
   * Each must split every stratum of those before it, so all the strata are known to have models.
   *
   * @param plain the tract with its scope, and without terms
   */
  List<Hint> choose(List<byte[]> pilot) {
    Set<String> names = new HashSet<>();
    List<Hint> chosen = new ArrayList<>();
    int[] strata = new int[pilot.size()];
    for (Stream<Hint> kind :
        List.of(
            guards(),
            conditions(),
            subclasses(),
            emptiness(),
            features().flatMap(this::literals))) {
      if (chosen.size() == MAX_TERMS) {
        break;
      }
      List<Hint> candidates =
          kind.filter(hint -> names.add(hint.name())).limit(MAX_OF_A_KIND).toList();
      classify(candidates, pilot)
          .forEach(
              (candidate, values) -> {
                if (chosen.size() < MAX_TERMS && split(strata, values, 2 << chosen.size())) {
                  chosen.add(candidate);
                }
              });
    }
    return chosen;
  }

  /** A few draws from a tract that has no terms yet. */
  static List<byte[]> pilot(Tract plain, Progress progress) {
    int draws =
        Math.max(FEWEST_DRAWS, Math.min(PILOT_DRAWS, PILOT_OBJECTS / plain.scope().total().max()));
    Map<String, byte[]> pilot = new ConcurrentSkipListMap<>();
    Sampler.Sink keep =
        (path, xmi) -> {
          pilot.put(path, xmi);
          progress.step();
        };
    progress.phase(
        "Drawing",
        draws,
        () -> Sampler.draw(Plan.of(plain, SamplingOptions.of(SampleSize.of(draws), 0)), keep));
    return List.copyOf(pilot.values());
  }

  /** The value on each model of those that are good OCL. Reading is slow, so many go at once. */
  private Map<Hint, List<TermValue>> classify(List<Hint> terms, List<byte[]> pilot) {
    Map<Hint, List<TermValue>> values = new LinkedHashMap<>();
    if (terms.isEmpty()) {
      return values;
    }
    Tract tract;
    try {
      tract = reader.apply(terms);
    } catch (BadInputException e) {
      if (terms.size() > 1) {
        values.putAll(classify(terms.subList(0, terms.size() / 2), pilot));
        values.putAll(classify(terms.subList(terms.size() / 2, terms.size()), pilot));
      }
      return values;
    }
    Judge judge = new Judge(tract);
    List<List<TermValue>> rows =
        Lists.map(
            pilot,
            xmi ->
                judge.classify(
                    ModelFiles.read(tract.source().metamodel(), Path.of("pilot.xmi"), xmi)));
    IntStream.range(0, terms.size())
        .forEach(i -> values.put(terms.get(i), Lists.map(rows, row -> row.get(i))));
    return values;
  }

  /** Splits each model's stratum by a term, if that leaves several in each of the new strata. */
  private static boolean split(int[] strata, List<TermValue> values, int count) {
    int[] finer = new int[strata.length];
    Arrays.setAll(finer, i -> 2 * strata[i] + (values.get(i).equals(values.get(0)) ? 0 : 1));
    int[] models = new int[count];
    Arrays.stream(finer).forEach(stratum -> models[stratum]++);
    if (values.contains(TermValue.UNDEFINED) || Arrays.stream(models).anyMatch(n -> n < SEVERAL)) {
      return false;
    }
    System.arraycopy(finer, 0, strata, 0, finer.length);
    return true;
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
    return read.named().stream()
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

  /** Those that the module reads, or all if there is none. */
  private Stream<EStructuralFeature> features() {
    Set<EStructuralFeature> stored = read.features();
    return queries.program().isEmpty()
        ? stored.stream()
        : queries.readFeatures().stream().filter(stored::contains);
  }

  private static String name(String first, String... words) {
    return Stream.of(words)
        .map(word -> word.replaceAll("\\W", ""))
        .filter(word -> !word.isEmpty())
        .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
        .collect(Collectors.joining("", first, ""));
  }
}
