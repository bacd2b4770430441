package org.tracts.cli;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.GeneralCodingRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ArchitectureTest {
  /** Each module, and all those that it may use. */
  private static final Map<String, Set<String>> USES =
      Map.ofEntries(
          entry("tracts", Set.of()),
          entry("atl", Set.of("tracts")),
          entry("classifier", Set.of("tracts")),
          entry("sampler", Set.of("tracts", "classifier")),
          entry("runner", Set.of("tracts", "classifier", "sampler", "atl")),
          entry("pages", Set.of()),
          entry("reports", Set.of("tracts", "sampler", "atl", "runner", "pages")),
          entry("junit", Set.of("tracts", "sampler", "runner", "reports")),
          entry("machines", Set.of("tracts", "pages")),
          entry("authoring", Set.of("tracts", "sampler", "atl", "runner")),
          entry("cli", Set.of("tracts", "sampler", "runner", "authoring", "reports", "pages")));

  /** Not from the class path, where the jar of junit holds a copy of every module that it uses. */
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importPaths(
              USES.keySet().stream().map(name -> Path.of("..", name, "target/classes")).toList());

  private static final String PACKAGE_INFO = "package-info.java";
  private static final Pattern BUILT_IN = Pattern.compile(".*/(\\w+)/target/.*");

  /** The module whose build made the class; empty for a library's. */
  private static String module(JavaClass type) {
    return type.getSource()
        .filter(source -> type.getName().startsWith("org.tracts."))
        .map(source -> BUILT_IN.matcher(source.getUri().toString()).replaceFirst("$1"))
        .orElse("");
  }

  private static DescribedPredicate<JavaClass> outside(Set<String> modules) {
    return describe(
        "are in a module other than " + modules,
        type -> !module(type).isEmpty() && !modules.contains(module(type)));
  }

  @Test
  void modulesDependOneWay() {
    assertThat(CLASSES.stream().map(ArchitectureTest::module).distinct())
        .containsExactlyInAnyOrderElementsOf(USES.keySet());
    USES.forEach(
        (name, used) -> {
          Set<String> allowed = new HashSet<>(used);
          allowed.add(name);
          noClasses()
              .that(describe("are in " + name, type -> module(type).equals(name)))
              .should()
              .dependOnClassesThat(outside(allowed))
              .check(CLASSES);
        });
  }

  @Test
  void atlKnowsNothingOfTractsButInputAndThreads() {
    noClasses()
        .that()
        .resideInAPackage("org.tracts.atl..")
        .should()
        .dependOnClassesThat(
            outside(Set.of("atl"))
                .and(
                    JavaClass.Predicates.resideOutsideOfPackages(
                        "org.tracts.input", "org.tracts.concurrent")))
        .check(CLASSES);
  }

  /**
   * The packages below a seam are its implementations. Each may be used from within itself, and by
   * the classes and packages given for it. All names leave out {@code org.tracts}.
   */
  private static void assertSeam(String seam, Function<String, Set<String>> users) {
    Pattern implementation = Pattern.compile("org\\.tracts\\.(" + seam + "\\.\\w+).*");
    List<Dependency> uses =
        CLASSES.stream()
            .filter(type -> implementation.matcher(type.getPackageName()).matches())
            .flatMap(type -> type.getDirectDependenciesToSelf().stream())
            .toList();
    assertThat(uses).isNotEmpty();
    assertThat(uses)
        .filteredOn(
            use -> {
              String used =
                  implementation.matcher(use.getTargetClass().getPackageName()).replaceFirst("$1");
              String user = use.getOriginClass().getName().replace('$', '.') + ".";
              return Stream.concat(Stream.of(used), users.apply(used).stream())
                  .noneMatch(allowed -> user.startsWith("org.tracts." + allowed + "."));
            })
        .map(Dependency::getDescription)
        .isEmpty();
  }

  /**
   * {@code init}, {@code mutate}, {@code atl} and the search read ATL; only JUnit can pass a
   * lambda.
   */
  @Test
  void anEngineIsKnownOnlyToTheFrontEndsThatAreAboutIt() {
    Map<String, Set<String>> users =
        Map.of(
            "engine.atl", Set.of("init", "mutation", "cli.AtlCommand", "search"),
            "engine.java", Set.of("junit"));
    assertSeam("engine", engine -> users.getOrDefault(engine, Set.of()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"oracle", "source"})
  void oraclesAndSuiteSourcesAreKnownOnlyToTheirRegistry(String seam) {
    assertSeam(seam, any -> Set.of("pipeline.Extensions"));
  }

  /** The search edits the generative population's drafts, whichever population is sampled. */
  @Test
  void aPopulationIsKnownOnlyToItsRegistryAndTheSearch() {
    assertSeam(
        "population",
        population ->
            population.equals("population.generative")
                ? Set.of("plan.Populations", "search")
                : Set.of("plan.Populations"));
  }

  /** Of every module, shipped or not. Generated classes have no file here. */
  private static List<Path> mainSource() throws IOException {
    List<Path> files = new ArrayList<>();
    try (Stream<Path> modules = Files.list(Path.of(".."))) {
      for (Path root :
          modules.map(top -> top.resolve("src/main/java")).filter(Files::exists).toList()) {
        try (Stream<Path> all = Files.walk(root)) {
          all.filter(file -> file.toString().endsWith(".java")).forEach(files::add);
        }
      }
    }
    assertThat(files).isNotEmpty();
    return files;
  }

  /** It is built after this module, whose jar it starts, so its sources are read. */
  @Test
  void theMavenPluginUsesNoOtherModuleAndPrintsOnlyToItsLog() throws IOException {
    List<Path> plugin =
        mainSource().stream().filter(file -> file.startsWith("../maven-plugin")).toList();

    assertThat(plugin).isNotEmpty();
    for (Path file : plugin) {
      assertThat(file)
          .content()
          .doesNotContainPattern("import (static )?org\\.tracts\\.|System\\.(out|err)");
    }
  }

  @Test
  void noClassNameOccursTwice() throws IOException {
    assertThat(
            mainSource().stream()
                .filter(file -> !file.endsWith(PACKAGE_INFO))
                .collect(Collectors.groupingBy(Path::getFileName))
                .values())
        .filteredOn(namesakes -> namesakes.size() > 1)
        .isEmpty();
  }

  @Test
  void everyPackageSaysWhatItIsFor() throws IOException {
    assertThat(mainSource().stream().map(file -> file.resolveSibling(PACKAGE_INFO)).distinct())
        .filteredOn(Files::notExists)
        .isEmpty();
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("org.tracts.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void theSolverStaysInsideTheClassifierTheSamplerAndThePathSolver() {
    noClasses()
        .that(outside(Set.of("classifier", "sampler")))
        .and()
        .resideOutsideOfPackage("org.tracts.search.symbolic")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("kodkod..", "org.sat4j..")
        .check(CLASSES);
  }

  @Test
  void onlyTheCommandAndTheWorkerPrint() {
    noClasses()
        .that()
        .resideOutsideOfPackages("org.tracts.cli", "org.tracts.execution.worker")
        .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
        .check(CLASSES);
  }
}
