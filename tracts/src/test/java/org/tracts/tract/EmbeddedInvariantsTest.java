package org.tracts.tract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.io.ModelFiles;
import org.tracts.judge.Judge;
import org.tracts.judge.Violation;
import org.tracts.model.Model;

/** An invariant that a metamodel declares is either checked or named as unchecked. */
class EmbeddedInvariantsTest {
  private static final String ECORE = "http://www.eclipse.org/emf/2002/Ecore";
  private static final String UML2 = "http://www.eclipse.org/uml2/1.1.0/GenModel";

  @TempDir Path folder;

  private static String annotation(String source, String key, String value) {
    return "<eAnnotations source='%s'><details key='%s' value='%s'/></eAnnotations>"
        .formatted(source, key, value);
  }

  private static String invariant(String name, String inside) {
    return """
        <eOperations name='%s' eType='#//Boolean'>%s
          <eParameters name='diagnostics' eType='ecore:EDataType %3$s#//EDiagnosticChain'/>
          <eParameters name='context' eType='ecore:EDataType %3$s#//EMap'/>
        </eOperations>"""
        .formatted(name, inside, ECORE);
  }

  private Tract tract(String inClass, String inDataType, String ocl) {
    Books files = new Books(folder);
    files.write(
        "crew.ecore",
        """
        <ecore:EPackage xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance' xmlns:ecore='%1$s' name='crew' nsURI='crew'>
          <eClassifiers xsi:type='ecore:EClass' name='Pilot'>%2$s
            <eStructuralFeatures xsi:type='ecore:EAttribute' name='age' eType='ecore:EDataType %1$s#//EInt'/>
          </eClassifiers>
          <eClassifiers xsi:type='ecore:EDataType' name='Boolean' instanceClassName='boolean'>%3$s</eClassifiers>
        </ecore:EPackage>"""
            .formatted(ECORE, inClass, inDataType));
    files.write("rules.ocl", ocl);
    return TractReader.read(
        files.write("tract.yaml", "source: {metamodel: crew.ecore, invariants: rules.ocl}"));
  }

  private static List<String> broken(Tract tract, int age) {
    byte[] xmi = ("<c:Pilot xmlns:c='crew' age='" + age + "'/>").getBytes(StandardCharsets.UTF_8);
    Model model = ModelFiles.read(tract.source().metamodel(), Path.of("m.xmi"), xmi);
    return new Judge(tract).source(model).violations().stream().map(Violation::name).toList();
  }

  @ParameterizedTest
  @CsvSource({
    UML2 + ", body",
    "http://www.eclipse.org/uml2/2.2.0/GenModel, body",
    ECORE + "/OCL, body",
    ECORE + "/OCL/Pivot, body",
    "http://www.eclipse.org/OCL/1.0.0/body, body",
    "http://www.eclipse.org/ocl/examples/OCL, invariant"
  })
  void checksAnInvariantKeptAsAnOperation(String source, String key) {
    Tract tract = tract(invariant("adult", annotation(source, key, "age >= 18")), "", "");
    assertThat(broken(tract, 7)).containsExactly("adult");
    assertThat(broken(tract, 18)).isEmpty();
    assertThat(tract.unchecked()).isEmpty();
  }

  @Test
  void checksARedefinedAndAnUnnamedInvariant() {
    String redefined =
        invariant("adult", annotation(UML2, "body", "age >= 18"))
            .replace("<eOperations", "<contents xsi:type='ecore:EOperation'")
            .replace("</eOperations", "</contents");
    String unnamed = annotation(ECORE + "/OCL/Pivot", "", "age > 9").replace("key=''", "");
    Tract tract =
        tract(
            "<eAnnotations source='duplicates'>" + redefined + "</eAnnotations>" + unnamed, "", "");
    assertThat(broken(tract, 7)).hasSize(2).contains("adult");
  }

  @Test
  void readsABodyConditionAndLetsAFileReplaceIt() {
    String old =
        "<eOperations name='old' eType='#//Boolean'>%s</eOperations>"
            .formatted(annotation(UML2, "body", "result = (age > 60)"));
    String rule = "context Pilot inv young: not old()\n";
    assertThat(broken(tract(old, "", rule), 61)).containsExactly("young");
    assertThat(broken(tract(old, "", rule + "context Pilot::old() : Boolean body: age > 70"), 61))
        .isEmpty();
  }

  @Test
  void aMessageThatOnlyJavaCanGiveLeavesTheVerdict() {
    String label = "<eOperations name='label' eType='#//Boolean'/>";
    assertThat(broken(tract(label, "", "context Pilot inv adult(label().toString()): age > 17"), 7))
        .containsExactly("adult");
  }

  @Test
  void refusesAnInvariantThatItCannotRead() {
    assertThatThrownBy(() -> tract(invariant("adult", annotation(UML2, "body", "aeg > 1")), "", ""))
        .hasMessageContaining("crew.ecore:2:")
        .hasMessageContaining("unknown name 'aeg'");
  }

  @Test
  void namesWhatExistsOnlyAsJava() {
    String inClass =
        annotation(ECORE, "constraints", "licensed blank given")
            + annotation(ECORE + "/OCL", "blank", " ")
            + annotation(ECORE + "/OCL", "given", "true")
            + invariant(
                "sober",
                annotation("http://www.eclipse.org/emf/2002/GenModel", "body", "return true;"))
            + invariant("rested", "");
    String inDataType = annotation(ECORE, "constraints", "wellFormed");
    assertThat(tract(inClass, inDataType, "").unchecked())
        .containsExactly(
            "Pilot::licensed",
            "Pilot::blank",
            "Pilot::sober",
            "Pilot::rested",
            "Boolean::wellFormed");
    Tract stated =
        tract(
            inClass,
            "",
            """
            context Pilot inv licensed: age > 20
            context Pilot::rested(d : OclAny, c : OclAny) : Boolean body: age > 10
            """);
    assertThat(stated.unchecked()).containsExactly("Pilot::blank", "Pilot::sober");
    assertThat(broken(stated, 7)).containsExactly("licensed", "rested");
    Tract onTarget = new Books(folder).with("target: {metamodel: crew.ecore}");
    assertThat(onTarget.unchecked()).contains("Pilot::licensed");
  }
}
