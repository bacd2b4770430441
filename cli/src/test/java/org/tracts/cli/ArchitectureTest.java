package org.tracts.cli;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.GeneralCodingRules;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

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

  @Test
  void packagesFormNoCycle() {
    slices().matching("org.tracts.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void theSolverStaysInsideTheClassifierAndTheSampler() {
    noClasses()
        .that(outside(Set.of("classifier", "sampler")))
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
