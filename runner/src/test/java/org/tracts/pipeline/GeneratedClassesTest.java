package org.tracts.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tracts.builtin.BuiltIn;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.TextFile;
import org.tracts.results.Failure;
import org.tracts.results.Results;
import org.tracts.results.Verdict;
import org.tracts.tract.Tract;

/** A Java transformation gets the generated classes that it can see. */
final class GeneratedClassesTest extends BoxesFixture {
  /** What matters of EMF's generated code. This {@code Box} refuses a size from 100 on. */
  private static final String PACKAGE =
      """
      import org.eclipse.emf.ecore.*;
      import org.eclipse.emf.ecore.impl.*;
      interface BoxesPackage {
        String eNS_URI = "urn:tracts:boxes";
        EPackage eINSTANCE = Box.init();
      }
      class Box extends EObjectImpl {
        @Override public void eSet(EStructuralFeature feature, Object value) {
          if ((Integer) value >= 100) throw new IllegalArgumentException();
          super.eSet(feature, value);
        }
        static EPackage init() {
          EcorePackage ecore = (EcorePackage) EPackage.Registry.INSTANCE.getEPackage(EcorePackage.eNS_URI);
          EcoreFactory make = ecore.getEcoreFactory();
          EAttribute size = make.createEAttribute();
          size.setName("size");
          size.setEType(ecore.getEInt());
          EClass type = make.createEClass();
          type.setName("Box");
          type.getEStructuralFeatures().add(size);
          EPackage pack = make.createEPackage();
          pack.setName("boxes");
          pack.setNsURI(BoxesPackage.eNS_URI);
          pack.getEClassifiers().add(type);
          pack.setEFactoryInstance(new EFactoryImpl() {
            @Override public EObject create(EClass of) { Box box = new Box(); box.eSetClass(of); return box; }
          });
          return pack;
        }
      }
      """;

  private Tract tract(String source, String statements) throws IOException {
    boxes.writeJava(statements);
    return boxes.tract(
        """
        source: {metamodel: %s}
        target: {metamodel: Sacks.ecore}
        source-target: same.ocl
        transformation: {java: [Subject.java, Generated.java], classpath: []}
        """
            .formatted(source));
  }

  @Test
  void modelsThatTheyCannotLoadAreNotRunAndAllOthersAre() throws IOException {
    boxes.write("Generated.java", PACKAGE);
    Tract tract = tract("Boxes.ecore", "Box typed = (Box) box;");

    Results results =
        boxes.run(tract, 1, IntStream.range(0, 30).map(i -> 124 - i).toArray()).results();

    assertThat(results.failures()).isEmpty();
    assertThat(results.notRun()).isEqualTo(25);
    assertThat(results.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(results.obstacles())
        .contains(
            "the generated classes cannot load the source: the feature 'size' of Box cannot have the value '100'");
  }

  @Test
  void theyAreFoundAgainAfterAFailingInitialiser() throws IOException {
    boxes.write("Generated.java", PACKAGE);
    Tract tract =
        tract(
            "Boxes.ecore",
            "Box typed = (Box) box; class T { static int n = 1 / hoard.size(); } if (size == 1) T.n++;");

    assertThat(boxes.run(tract, 1, 1, 2, 3).results().failures())
        .extracting(Failure::place, Failure::count)
        .containsExactly(tuple("ArithmeticException at Subject.java:10", 1));
  }

  @Test
  void aPackageThatADynamicOneUsesStaysDynamic() throws IOException {
    boxes.write("Generated.java", PACKAGE);
    boxes.write(
        "Tins.emf",
        """
        @namespace(uri="urn:tins", prefix="t") package tins;
        import "Boxes.ecore";
        class Tin extends boxes.Box {}
        """);
    Tract tract = tract("[Tins.emf, Boxes.ecore]", "if (box instanceof Box) throw new Error();");

    assertThat(boxes.run(tract, 1, 1, 100).results().verdict()).isEqualTo(Verdict.PASS);
  }

  @Test
  void aPackageThatCannotBeInitialisedIsBadInput() throws IOException {
    boxes.write(
        "Generated.java", PACKAGE.replace("ecore.getEInt()", "ecore.getEClassifiers().get(-1)"));
    Tract tract = tract("Boxes.ecore", "");

    assertThatThrownBy(() -> boxes.run(tract, 1, 1))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(
            "BoxesPackage, the generated package of urn:tracts:boxes, cannot be loaded");
  }

  @Test
  void aCopyOfEcoreGetsEcoresClasses() throws IOException {
    Path copy = folder.resolve("Ecore.ecore");
    Files.write(copy, TextFile.bytes(BuiltIn.ECORE.file().orElseThrow(), Limit.XML_BYTES));
    boxes.write(
        "Cast.java",
        """
        import org.eclipse.emf.ecore.resource.Resource;
        class Cast {
          public static void transform(Resource source, Resource target) {
            ((org.eclipse.emf.ecore.EPackage) source.getContents().get(0)).getEClassifiers();
          }
        }
        """);
    Tract tract =
        boxes.tract(
            "source: {metamodel: Ecore.ecore}\ntransformation: {java: Cast.java, classpath: []}");
    String model = "<e:EPackage xmlns:e=\"http://www.eclipse.org/emf/2002/Ecore\" name=\"p\"/>";

    assertThat(boxes.run(tract, 1, List.of(model)).results().verdict()).isEqualTo(Verdict.PASS);
  }
}
