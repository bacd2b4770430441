package org.tracts.tract;

import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.ClassPath;
import org.tracts.input.Position;
import org.tracts.input.Setting;
import org.tracts.input.TextFile;
import org.tracts.input.Yaml;
import org.tracts.io.MetamodelLoader;
import org.tracts.io.MetamodelNames;
import org.tracts.io.TextFiles;
import org.tracts.model.Metamodel;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.Invariant;
import org.tracts.ocl.Side;
import org.tracts.ocl.document.OclReader;
import org.tracts.scope.BuiltInScope;
import org.tracts.scope.ClassFeature;
import org.tracts.scope.DeclaredScope;
import org.tracts.scope.Examples;
import org.tracts.scope.Scope;

/** Reads a tract file with everything that it names. */
public final class TractReader {
  /**
   * What the command line replaces.
   *
   * @param objects entries of the scope, as {@code Class=MIN..MAX}
   */
  public record Overrides(List<String> objects, Optional<String> population, List<Path> examples) {
    public static final Overrides NONE = new Overrides(List.of(), Optional.empty(), List.of());
  }

  /** The keys by which a step of a chain says what it makes. */
  public static final List<String> STEP_OUTPUT =
      List.of("metamodel", "invariants", "ignore", "skip");

  private static final String CROSSING = "inter-model-references";

  private final Path file;
  private final Setting.Mapping keys;
  private final Charset encoding;

  /** The transformation, or its steps, whose class paths may hold metamodels. */
  private final List<Setting> programs;

  private final MetamodelLoader loader = new MetamodelLoader();
  private final Set<String> notes = new LinkedHashSet<>();

  private TractReader(Path file) {
    this(file, TractFiles.read(file));
  }

  private TractReader(Path file, Setting.Mapping settings) {
    this(file, settings, encoding(settings), programs(settings));
  }

  private static List<Setting> programs(Setting.Mapping keys) {
    return keys.get("transformation")
        .filter(Setting.Mapping.class::isInstance)
        .map(program -> program.mapping().get("chain").orElse(program).list())
        .orElse(List.of());
  }

  private TractReader(
      Path file, Setting.Mapping settings, Charset encoding, List<Setting> programs) {
    this.file = file.toAbsolutePath().normalize();
    this.keys =
        settings.only(
            "name",
            "extends",
            "source",
            "target",
            "source-target",
            "transformation",
            "reference",
            "inverse",
            "properties",
            "expected",
            "population",
            "examples",
            "scope",
            "terms",
            "weights",
            "search",
            "encoding");
    this.encoding = encoding;
    this.programs = programs;
  }

  static Charset encoding(Setting.Mapping keys) {
    return keys.get("encoding").map(TractReader::charset).orElse(StandardCharsets.UTF_8);
  }

  public static Tract read(Path file) {
    return read(file, Overrides.NONE);
  }

  /** Reads a text as if it were in its file, which need not exist. It extends no other. */
  public static Tract read(TextFile text) {
    return new TractReader(text.path(), Yaml.read(text).mapping()).tract(Overrides.NONE);
  }

  public static Tract read(Path file, Overrides overrides) {
    return new TractReader(file).tract(overrides);
  }

  /** The tract of the models that a step of a chain makes, which are its sources. */
  public static Tract ofStep(Setting.Mapping step, Charset encoding) {
    Map<String, Setting.Entry> own = new LinkedHashMap<>(step.entries());
    own.keySet().retainAll(STEP_OUTPUT);
    Setting.Entry source =
        new Setting.Entry(own.get("metamodel").key(), new Setting.Mapping(step.position(), own));
    Setting.Mapping keys = new Setting.Mapping(step.position(), Map.of("source", source));
    return new TractReader(step.position().file(), keys, encoding, List.of(step))
        .tract(Overrides.NONE);
  }

  /**
   * The tract with {@code other} as its reference: a module, a Java file, or a tract file's
   * transformation.
   */
  public static Tract against(Tract tract, Path other) {
    Path path = other.toAbsolutePath().normalize();
    Optional<Engine.FileBased> engine = TransformationReader.engineOf(path);
    if (!Files.isRegularFile(path)
        || engine.isEmpty() && !path.toString().matches("(?s).*\\.ya?ml")) {
      throw new BadInputException(
          Position.of(other),
          (Files.exists(path) ? "" : "no such file; ")
              + "--against takes an "
              + TransformationReader.extensions()
              + " file, or a tract file");
    }
    Transformation reference =
        engine
            .map(kind -> kind.ofFile(path, new TractReader(tract.file()).encoding, tract))
            .or(() -> new TractReader(path).transformation("transformation"))
            .orElseThrow(
                () ->
                    new BadInputException(
                        Position.of(other), "this tract has no 'transformation' to compare with"));
    return tract.with(tract.transformation(), Optional.of(reference));
  }

  private Optional<Transformation> transformation(String key) {
    return keys.get(key).map(setting -> TransformationReader.read(setting, encoding));
  }

  private Tract tract(Overrides overrides) {
    Setting.Mapping sourceKeys =
        keys.child("source")
            .only("metamodel", "invariants", "constraints", "ignore", "skip", CROSSING);
    Metamodel declaredSource = metamodel(sourceKeys, "source");
    if (declaredSource.concreteClasses().isEmpty()) {
      throw sourceKeys
          .get("metamodel")
          .orElseThrow()
          .error("this metamodel has no class that can have an instance");
    }
    Optional<Metamodel> declaredTarget = keys.get("target").map(side -> target(side.mapping()));
    Optional<Transformation> transformation = transformation("transformation");
    Metamodel from = Submodels.ofSource(declaredSource, transformation, sourceKeys.get(CROSSING));
    Optional<Metamodel> to = declaredTarget.map(side -> Submodels.ofTarget(side, transformation));
    notes.addAll(from.notes());
    to.ifPresent(metamodel -> notes.addAll(metamodel.notes()));
    OclReader ocl = new OclReader(from, to, notes::add, this::text);
    Contract source = contract(sourceKeys, Side.SOURCE, from, ocl);
    Optional<Contract> target =
        to.map(metamodel -> contract(keys.child("target"), Side.TARGET, metamodel, ocl));
    List<Invariant> relating = new ArrayList<>();
    for (Path path : keys.files("source-target")) {
      if (to.isEmpty()) {
        throw keys.get("source-target")
            .orElseThrow()
            .error("source-target constraints need a 'target' with a 'metamodel'");
      }
      ocl.addRelating(path, relating);
    }
    List<Term> terms = new ArrayList<>();
    Map<String, Runnable> termReaders = new LinkedHashMap<>();
    for (Setting.Entry entry : keys.child("terms").all()) {
      termReaders.put(entry.key().string(), () -> terms.add(TermReader.read(entry, ocl)));
    }
    Definitions definitions = ocl.compile(termReaders);
    List<Expression> expressions = new ArrayList<>();
    Stream.concat(source.all().stream(), relating.stream())
        .forEach(invariant -> expressions.add(invariant.body()));
    terms.forEach(term -> expressions.add(term.expression()));
    from.prepareForThreads();
    to.ifPresent(Metamodel::prepareForThreads);
    List<Path> corpus = corpus(terms);
    Examples examples = examples(overrides, from);
    Setting.Mapping bounds =
        BuiltInScope.around(keys.child("scope"), from, examples, !overrides.objects().isEmpty());
    DeclaredScope declared =
        DeclaredScope.read(bounds, from, source.ignored(), overrides.objects());
    Scope scope =
        new Scope(from, declared, examples.joined(declared.roots()), expressions, definitions);
    return new Tract(
        name(),
        file,
        frozen(source, Side.SOURCE, ocl),
        target.map(side -> frozen(side, Side.TARGET, ocl)),
        List.copyOf(relating),
        definitions,
        transformation,
        keys.get("reference")
            .map(Expectations::withoutIgnore)
            .filter(program -> !isOnlyIgnore(program))
            .map(program -> TransformationReader.read(program, encoding)),
        Expectations.read(keys, encoding, from, to, scope.examples(), file.getParent()),
        overrides
            .population()
            .map(PopulationName::of)
            .or(
                () ->
                    keys.get("population").map(key -> new PopulationName(key.string(), key::error)))
            .orElse(PopulationName.GENERATIVE),
        terms.stream().anyMatch(Term::isOpen) ? scope.withClassBounds() : scope,
        List.copyOf(terms),
        corpus,
        keys.get("search").stream().mapToInt(TractReader::runs).findFirst(),
        InputsHash.of(source, declared, terms, !corpus.isEmpty(), definitions),
        List.copyOf(notes),
        TestCode.NONE);
  }

  /** A reference may be nothing but what is ignored of {@code --against} or an expected target. */
  private boolean isOnlyIgnore(Setting program) {
    return program instanceof Setting.Mapping rest
        && rest.entries().isEmpty()
        && keys.child("reference").get("ignore").isPresent();
  }

  /** Expected targets may lie in a folder of examples, and are none. */
  private Examples examples(Overrides overrides, Metamodel metamodel) {
    List<Path> paths =
        overrides.examples().isEmpty()
            ? Lists.union(keys.files("examples"), ExpectedTargets.sources(keys.get("expected")))
            : overrides.examples();
    List<Path> targets =
        Lists.filter(ExpectedTargets.places(keys.get("expected")), place -> !paths.contains(place));
    return Examples.read(
        paths,
        metamodel,
        found ->
            !targets.isEmpty()
                && (ExpectedTargets.isBackup(found)
                    || targets.stream().anyMatch(found.toAbsolutePath().normalize()::startsWith)));
  }

  private static int runs(Setting setting) {
    BigDecimal runs = setting.number();
    if (runs.signum() < 0
        || runs.stripTrailingZeros().scale() > 0
        || runs.compareTo(BigDecimal.valueOf(Integer.MAX_VALUE)) > 0) {
      throw setting.error("expected a whole number of runs, such as 20000, or 0 for no search");
    }
    return runs.intValue();
  }

  private List<Path> corpus(List<Term> terms) {
    Setting.Mapping weights = keys.child("weights").only("corpus");
    List<Path> folders = weights.files("corpus");
    if (folders.isEmpty() && weights.get("corpus").isPresent()) {
      throw weights.get("corpus").get().error("name a folder of models");
    }
    List<String> overruled =
        terms.stream().filter(term -> !term.probabilities().isEmpty()).map(Term::name).toList();
    if (!folders.isEmpty() && !overruled.isEmpty()) {
      notes.add(
          "The corpus gives the weights, so the probabilities of "
              + String.join(", ", overruled)
              + " have no effect.");
    }
    return folders;
  }

  private Metamodel target(Setting.Mapping side) {
    side.only("metamodel", "text", "accepted-by", "invariants", "constraints", "ignore", "skip");
    if (!side.get("text").map(Setting::bool).orElse(false)) {
      if (!side.child("accepted-by").all().isEmpty()) {
        throw side.child("accepted-by").error("'accepted-by' is for a target with 'text: true'");
      }
      return metamodel(side, "target");
    }
    if (side.get("metamodel").isPresent()) {
      throw side.get("metamodel")
          .get()
          .error("a target of text has no 'metamodel'; drop one of the two");
    }
    return loader.load(List.of(TextFiles.metamodelFile()));
  }

  private Metamodel metamodel(Setting.Mapping side, String key) {
    List<Path> classPath =
        programs.stream()
            .filter(Setting.Mapping.class::isInstance)
            .flatMap(program -> program.mapping().get("classpath").stream())
            .flatMap(entries -> entries.list().stream())
            .map(Setting::path)
            .toList();
    List<Path> files = new MetamodelNames(new ClassPath(classPath)).files(side, "metamodel");
    if (files.isEmpty()) {
      throw side.error(
          "'"
              + key
              + "' needs a 'metamodel': an .ecore, .emf, .km3 or .use file, a URI, ecore or uml");
    }
    return loader.load(files);
  }

  /** The contract's lists stay empty until all the OCL is compiled. */
  private Contract contract(
      Setting.Mapping settings, Side side, Metamodel metamodel, OclReader ocl) {
    List<ClassFeature> ignored =
        settings.get("ignore").stream()
            .flatMap(list -> list.list().stream())
            .map(item -> ClassFeature.parse(item, metamodel))
            .toList();
    Contract contract =
        new Contract(
            metamodel,
            new ArrayList<>(),
            new ArrayList<>(),
            ignored,
            List.of(),
            List.of(),
            Lists.map(settings.child("accepted-by").all(), Acceptor::read));
    ocl.skip(side, settings.get("skip").map(Setting::list).orElse(List.of()));
    ocl.addEmbedded(side, contract.invariants());
    settings.files("invariants").forEach(path -> ocl.add(path, side, contract.invariants()));
    settings.files("constraints").forEach(path -> ocl.add(path, side, contract.constraints()));
    return contract;
  }

  private static Contract frozen(Contract contract, Side side, OclReader ocl) {
    return new Contract(
        contract.metamodel(),
        List.copyOf(contract.invariants()),
        List.copyOf(contract.constraints()),
        contract.ignored(),
        ocl.unchecked(side),
        ocl.skipped(side),
        contract.acceptors());
  }

  private String name() {
    Optional<Setting> given = keys.get("name");
    String name = given.map(Setting::string).orElse(TractFiles.defaultName(file));
    if (given.isPresent()
        && !name.matches("[^./\\\\:*?\"<>|\\p{Cntrl}][^/\\\\:*?\"<>|\\p{Cntrl}]{0,99}")) {
      throw given
          .get()
          .error(
              "the name becomes a folder, so keep it short, with no leading dot and none of / \\ : * ? \" < > |");
    }
    return name;
  }

  private TextFile text(Path path) {
    return TextFile.read(
        path, encoding, "name its encoding in the tract, as in 'encoding: ISO-8859-1'");
  }

  private static Charset charset(Setting setting) {
    try {
      return Charset.forName(setting.string());
    } catch (IllegalArgumentException e) {
      throw setting.error(
          "unknown encoding '"
              + setting.string()
              + "'; UTF-8, ISO-8859-1 and windows-1252 are common");
    }
  }
}
