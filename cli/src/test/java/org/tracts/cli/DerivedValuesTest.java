package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The judge, the draws and a transformation agree on what OCL defines. */
final class DerivedValuesTest {
  private static final String CHECK = "check @ --source @m.xmi";

  private Project project;

  @BeforeEach
  void prepare(@TempDir Path folder) throws IOException {
    project = new Project(folder);
    project.write(
        "a.emf",
        "@namespace(uri=\"a\", prefix=\"a\") package a;"
            + " class A { attr int n; attr String nick; attr String[1] label; attr float third; val A[*] parts; }");
    project.write(
        "Copy.java",
        """
        import org.eclipse.emf.ecore.resource.Resource;
        public class Copy {
          public void transform(Resource source, Resource target) {
            target.getContents().addAll(org.eclipse.emf.ecore.util.EcoreUtil.copyAll(source.getContents()));
          }
        }
        """);
    project.write(
        "tract.yaml",
        """
        name: t
        source: {metamodel: a.emf, invariants: a.ocl}
        scope: {total: 1}
        """);
  }

  @Test
  void aMandatoryFeatureKeepsItsLowerBound() throws IOException {
    project.write("a.ocl", "context A::label : String derive: nick");
    project.write("m.xmi", "<A xmlns='a'/>");
    project.expect(1, CHECK, "A.label");
    project.expect(0, "sample @ --size 60 --out @out");
    assertThat(project.files("out/t/models").values())
        .allSatisfy(model -> assertThat(model).contains("label="));
  }

  @Test
  void aCopyTakesAFloatAlongThatTheFileLeftOut() throws IOException {
    project.write("a.ocl", "context A::third : Real derive: n / 3");
    project.write(
        "plain.ocl", "context s : src::A inv: trg::A.allInstances()->one(third = s.third)");
    project.replace(
        "tract.yaml",
        "scope:",
        "target: {metamodel: a.emf, invariants: a.ocl}\nsource-target: plain.ocl\ntransformation: {java: Copy.java}\nscope:");
    project.write("m.xmi", "<A xmlns='a' n='4' label='x'/>");
    project.expect(0, CHECK);
    project.write(
        "thirds.tract.yaml",
        "extends: tract.yaml\nterms: {exact: 'A.allInstances()->exists(third = n / 3)'}");
    project.expect(0, "run @thirds.tract.yaml --size 20 --out @out", "of 20 models failed");
  }

  @Test
  void aRecursionThatItsGuardEndsIsNotIndexed() throws IOException {
    project.write(
        "a.ocl",
        "context A def: rooted : Boolean = n = 1 or A.allInstances()->exists(a | a.parts->includes(self) and a.rooted) inv: rooted");
    project.write(
        "m.xmi",
        "<A xmlns='a' n='1' label='x'>"
            + "<parts label='x'>".repeat(40)
            + "</parts>".repeat(40)
            + "</A>");
    project.expect(0, CHECK);
  }

  @Test
  void tuplesThatDifferInAnOrderAreDifferentArguments() throws IOException {
    project.write(
        "a.ocl",
        """
        context A def: head(t : Tuple(s : OrderedSet(Integer))) : Integer = t.s->first()
        inv: head(Tuple{s = OrderedSet{1, 2}}) = 1 and head(Tuple{s = OrderedSet{2, 1}}) = 2
        """);
    project.write("m.xmi", "<A xmlns='a' label='x'/>");
    project.expect(0, CHECK);
  }

  @Test
  void allContentsAreACollection() throws IOException {
    project.write("a.ocl", "context A inv: n = 1 implies eAllContents()->size() = 2");
    project.write(
        "m.xmi", "<A xmlns='a' n='1' label='x'><parts label='x'><parts label='x'/></parts></A>");
    project.expect(0, CHECK);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "context A def: limit() : Integer = 9 inv: n < limit() context Typo def: limit() : Integer = 1 inv z: true",
        "context A inv z: true invariant d: false"
      })
  void skippingOneInvariantHidesNoOtherFault(String ocl) throws IOException {
    project.write("a.ocl", ocl);
    project.replace("tract.yaml", "a.ocl}", "a.ocl, skip: z}");
    project.write("m.xmi", "<A xmlns='a' n='5' label='x'/>");
    project.expect(2, CHECK, "a.ocl:1:");
  }

  @Test
  void aMisspeltContextInAUseModelIsAnError() throws IOException {
    project.write(
        "a.use", "model M\nclass A end\nconstraints\ncontext A inv a: true\ncontxt A inv b: true");
    project.replace("tract.yaml", "a.ocl", "a.use");
    project.expect(2, "plan @ --out @out", "a.use:5:1", "did you mean 'context'");
  }

  @Test
  void aMistypedImportDoesNotMeanTheImportingFile() throws IOException {
    project.write("a.ocl", "import '../bsae/a.ocl'");
    project.expect(2, "plan @ --out @out", "no such file as '../bsae/a.ocl'");
  }
}
