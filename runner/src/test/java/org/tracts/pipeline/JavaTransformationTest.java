package org.tracts.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.Finding;
import org.tracts.execution.WorkerHost;
import org.tracts.execution.WorkerPool;
import org.tracts.input.BadInputException;
import org.tracts.progress.Deadline;
import org.tracts.regression.Regression;
import org.tracts.results.Failure;
import org.tracts.results.Results;
import org.tracts.results.Run;
import org.tracts.results.StratumResult;
import org.tracts.results.Unused;
import org.tracts.tract.Fingerprint;
import org.tracts.tract.Tract;
import org.tracts.tract.Transformation;

final class JavaTransformationTest extends BoxesFixture {

  @Test
  void eachWayOfCrashingFailsOneModelAndTheRunGoesOn() throws IOException {
    Tract tract =
        boxes.java(
            """
            if (size == 1) throw new IllegalStateException("no ones");
            if (size == 2) forever(0);
            if (size == 3) System.exit(7);
            while (size == 4) hoard.add(new byte[64 << 20]);
            """);
    Results results = boxes.inJvm().run(tract, 1, 1, 0, 2, 5, 3, 6, 4, 7).results();

    assertThat(results.failures())
        .extracting(Failure::place, Failure::count)
        .containsExactlyInAnyOrder(
            tuple("IllegalStateException at Subject.java:10", 1),
            tuple("StackOverflowError", 1),
            tuple("exit 7", 1),
            tuple("OutOfMemoryError", 1));
    assertThat(results.failures()).allMatch(failure -> failure.kind() == Finding.Kind.CRASH);
    assertThat(results.failed()).isEqualTo(4);
    assertThat(ProcessHandle.current().children()).isEmpty();
  }

  @Test
  void anEndlessLoopIsATimeoutThatSaysWhereItWas() throws IOException {
    boxes.writeJava("while (size == 1) {}");
    Tract tract = boxes.tract(Boxes.SIDES + "transformation: {java: Subject.java, timeout: 2s}");
    Run run = boxes.inJvm().run(tract, 1, 0, 1, 2);

    assertThat(run.results().failures())
        .extracting(Failure::id, Failure::count)
        .containsExactly(tuple("timeout", 1));
    assertThat(run.examples().get("timeout").finding().stack())
        .containsExactly(new CodeLocation("Subject.transform", "Subject.java", 10));
    assertThat(run.results().coverage().orElseThrow().onlyCrashing())
        .containsExactly("Subject.java:10");
  }

  @Test
  void printingReadingAndChangingTheSourceDisturbNothing() throws IOException {
    Tract tract =
        boxes.java(
            """
            System.out.println("box " + size + ", input " + System.in.read());
            new java.io.FileOutputStream(java.io.FileDescriptor.out).write(new byte[1 << 20]);
            Thread.currentThread().interrupt();
            if (size == 1) { set(box, "size", 9); set(sack, "size", 9); }
            """);
    Run run = boxes.inJvm().run(tract, 1, 0, 1, 2);

    assertThat(run.results().failed()).isEqualTo(1);
    assertThat(run.examples().get("constraint-sameSize").printed().strip())
        .isEqualTo("box 1, input -1");
  }

  @Test
  void aTargetThatBreaksItsMetamodelIsStillHeldAgainstTheConstraints() throws IOException {
    Tract tract =
        boxes.java(
            """
            if (size == 1) set(sack, "twin", make(target, "urn:tracts:sacks", "Sack"));
            if (size == 2) { target.getContents().set(0, make(target, "urn:tracts:sacks", "Tag")); }
            if (size == 3) set(sack, "label", "\\0");
            if (size == 4) target.getContents().add(make(target, "urn:tracts:boxes", "Box"));
            """);

    assertThat(boxes.run(tract, 1, 0, 1, 2, 3, 4).results().failures())
        .extracting(Failure::id)
        .containsExactlyInAnyOrder(
            "conformance-Sack.twin",
            "conformance-Tag.text",
            "constraint-sameSize",
            "conformance-XMI",
            "conformance-Box");
  }

  @Test
  void aTargetMayReferToTheSourceAndReadItsDerivedFeatures() throws IOException {
    boxes.write(
        "Boxes.ecore",
        Files.readString(folder.resolve("Boxes.ecore"))
            .replaceFirst(
                "</eClassifiers>",
                """
                <eStructuralFeatures xsi:type="ecore:EAttribute" name="twice" derived="true" transient="true"
                  volatile="true" eType="ecore:EDataType http://www.eclipse.org/emf/2002/Ecore#//EInt"/>
                </eClassifiers>"""));
    boxes.write("derive.ocl", "context Box::twice : Integer derive: size * 2");
    boxes.write(
        "copy.ocl",
        "context b:src::Box inv copied: trg::Box.allInstances()->one(c | c.twin = b and c.size = 2 * b.size)");
    boxes.write(
        "Copy.java",
        """
        package some.where;
        import org.eclipse.emf.ecore.*;
        import org.eclipse.emf.ecore.resource.Resource;
        class Copy {
          public static void transform(Resource source, Resource target) {
            EObject box = source.getContents().get(0);
            EClass type = box.eClass();
            EObject copy = org.eclipse.emf.ecore.util.EcoreUtil.create(type);
            copy.eSet(type.getEStructuralFeature("twin"), box);
            copy.eSet(type.getEStructuralFeature("size"), box.eGet(type.getEStructuralFeature("twice")));
            target.getContents().add(copy);
          }
        }
        """);
    Tract tract =
        boxes.tract(
            """
            source: {metamodel: Boxes.ecore, invariants: derive.ocl}
            target: {metamodel: Boxes.ecore}
            source-target: copy.ocl
            transformation: {java: Copy.java}
            """);
    Results results = boxes.inJvm().run(tract, 1, 3, 4).results();

    assertThat(results.failures()).isEmpty();
    assertThat(results.unexercised()).isEmpty();
  }

  @Test
  void resultsAreTheSameOnAnyNumberOfThreads() throws IOException {
    Tract tract = boxes.java("if (size % 3 == 0) set(sack, \"size\", -1);");
    List<String> models = new ArrayList<>();
    models.add("<b:Box xmlns:b=\"urn:tracts:boxes\" size=\"3\"><boxes size=\"3\"/></b:Box>");
    IntStream.range(1, 60).forEach(i -> models.add(Boxes.box(i % 30)));
    Run one = boxes.run(tract, 1, models);
    Run four = boxes.inJvm().run(tract, 4, models);

    assertThat(four.results()).isEqualTo(one.results());
    assertThat(one.results().strata())
        .extracting(StratumResult::runs, StratumResult::distinct, StratumResult::failed)
        .containsExactly(tuple(60, 31, 20));
    assertThat(four.examples().get("constraint-sameSize").source())
        .asString()
        .isEqualTo(Boxes.box(3));
    assertThat(one.unusedInSource())
        .isEqualTo(
            new Unused(
                List.of("Crate"),
                List.of("Box.twin", "Crate.wood"),
                List.of("Wood::oak", "Wood::pine"),
                8));
  }

  @Test
  void aFailingInitialiserFailsEveryModelInOneWay() throws IOException {
    Tract tract =
        boxes.java("class Table { static int entries = 1 / hoard.size(); } size = Table.entries;");

    assertThat(boxes.run(tract, 1, 1, 2, 3).results().failures())
        .extracting(Failure::place, Failure::count)
        .containsExactly(tuple("ArithmeticException at Subject.java:10", 3));
  }

  @Test
  void aClassOnAClasspathSeesNoneOfOurLibrariesAndNeedsNoTarget() throws IOException {
    boxes.writeJava("if (size == 1) Class.forName(\"com.fasterxml.jackson.databind.JsonNode\");");
    Path classes = Files.createDirectory(folder.resolve("classes"));
    Path java = folder.resolve("Subject.java");
    Files.writeString(java, Files.readString(java).replace("sacks\", \"Sack", "boxes\", \"Box"));
    ToolProvider.getSystemJavaCompiler()
        .run(null, null, null, "-d", classes.toString(), java.toString());
    Tract tract =
        boxes.tract(
            "source: {metamodel: Boxes.ecore}\ntransformation: {java: Subject, classpath: classes}");

    assertThat(boxes.inJvm().run(tract, 1, 0, 1).results().failures())
        .extracting(Failure::place, Failure::count)
        .containsExactly(tuple("ClassNotFoundException at Subject.java:10", 1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          public class T { int x = y; }                                       | T.java | T.java:1:26: cannot find symbol
          public class T { org.tracts.model.Model ours; }                     | T.java | package org.tracts.model does not exist
          public class T { public void transform() {} }                       | T.java | T has no method 'public void transform(
          class U {}                                                          | T.java | this file declares no class T
          class T {}                                                          | a.Miss | there is no class a.Miss
          import org.eclipse.emf.ecore.resource.*; class T { T(int i) {} public void transform(Resource a, Resource b) {} } | T.java | T cannot be instantiated
          """)
  void anUnusableProgramIsBadInput(String text, String named, String message) throws IOException {
    boxes.write("T.java", text);
    Tract tract = boxes.tract(Boxes.SIDES + "transformation: {java: " + named + ", classpath: []}");

    assertThatThrownBy(() -> new WorkerPool(tract, WorkerHost.THREAD).loaded())
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message)
        .hasMessageMatching("(?s).*(T\\.java:1|tract\\.yaml:3):.*");
  }

  @ParameterizedTest
  @ValueSource(strings = {"class T { int x = y; }", "class T {}"})
  void aProgramThatFailsToCompileOrToLoadLeavesNoWorker(String text) throws IOException {
    boxes.write("T.java", text);
    Tract tract = boxes.tract(Boxes.SIDES + "transformation: {java: T.java}");

    assertThatThrownBy(() -> new WorkerPool(tract, WorkerHost.JVM).loaded())
        .isInstanceOf(BadInputException.class);
    assertThat(ProcessHandle.current().children()).isEmpty();
  }

  @Test
  void aLeastCoverageIsRefusedIfAClassCannotBeMeasured() throws IOException {
    String huge = "if (n == 1) n++;".repeat(5_000);
    Tract tract = boxes.java("class Big { void f(int n) { " + huge + " } } new Big().f(size);");
    Regression gated =
        new Regression(
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.of(0.1),
            false,
            false,
            Deadline.NONE);

    assertThatThrownBy(() -> Boxes.pipeline(folder).run(tract, gated, Map.of()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("--min-coverage", "coverage.exclude", "Subject$1Big");
  }

  @Test
  void shardsMustAgreeOnTheProjectsClasses() throws IOException {
    Transformation java = boxes.java("").transformation().orElseThrow();
    System.setProperty("tracts.classpath", folder.toString());
    try {
      String before = Fingerprint.of(java);
      boxes.write("notes.txt", "no code");
      assertThat(Fingerprint.of(java)).isEqualTo(before);
      boxes.write("Helper.class", "code");
      assertThat(Fingerprint.of(java)).isNotEqualTo(before);
    } finally {
      System.clearProperty("tracts.classpath");
    }
  }
}
