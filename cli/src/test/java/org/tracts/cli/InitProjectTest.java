package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code init} on a folder, whose scripts say what the modules alone leave open. */
final class InitProjectTest {
  private static final String INIT = "init @p --out @t";

  private Project project;

  @BeforeEach
  void writeModules(@TempDir Path folder) throws IOException {
    project = new Project(folder);
    for (String name : List.of("one", "two")) {
      project.write(
          "p/mm/" + name + ".emf",
          "@namespace(uri=\"urn:n\", prefix=\"n\") package %s; class N { attr int[1] value; }"
              .formatted(name));
    }
    project.module("p/First.atl", "n.value");
    project.module("p/Second.atl", "n.value.twice()");
    project.write(
        "p/lib/Math.atl",
        "library Math; helper context Integer def : twice() : Integer = self * 2;");
    project.write("p/data/a.xmi", Project.number(3));
  }

  private void expectChain() {
    assertThat(project.path("t/First.tract.yaml")).content().contains("mm/two.emf", "data/a.xmi");
    assertThat(project.path("t/Second.tract.yaml"))
        .content()
        .contains("lib/Math.atl", "inter-model-references: true");
    project.expect(0, "run @t/First-to-Second.tract.yaml --size 2 --out @out", "2 of 2 rules");
  }

  @Test
  void readsAnAntScript() throws IOException {
    project.write("p/build.properties", "mm = mm/${which}.emf");
    project.write(
        "p/build.xml",
        """
        <project><property name="which" value="two"/><property file="build.properties"/>
          <target name="all">
            <am3.loadModel name="Numbers" metamodel="MOF" path="${mm}"/>
            <am3.loadModel name="a" metamodel="Numbers" path="data/a.xmi"/>
            <am3.atl path="First.asm">
              <inModel name="N" model="Numbers"/><inModel name="I" model="a"/>
              <outModel name="O" model="b" metamodel="Numbers"/>
            </am3.atl>
            <am3.atl path="/Project/Second.atl" allowInterModelReferences="true">
              <inModel name="N" model="Numbers"/><inModel name="I" model="b"/>
              <library name="Math" path="lib/Math.asm"/><outModel name="O" model="c" metamodel="Numbers"/>
            </am3.atl>
          </target>
        </project>
        """);
    project.expect(0, INIT, "build.xml");
    expectChain();
    Map<String, String> before = project.files("t");
    project.expect(2, INIT, "init overwrites none");
    assertThat(project.files("t")).isEqualTo(before);
  }

  @Test
  void followsCallsMacrosAndSavedModels() throws IOException {
    project.write(
        "p/build.xml",
        """
        <project>
          <macrodef name="runStep">
            <attribute name="module"/><attribute name="to"/><attribute name="from" default="data/a.xmi"/>
            <sequential>
              <atl.loadModel name="in" metamodel="N" path="@{from}"/>
              <atl.launch path="@{module}.asm">
                <inModel name="I" model="in"/><outModel name="O" model="out" metamodel="N"/>
                <library name="Math" path="lib/Math.asm"/>
                <option name="allowInterModelReferences" value="${links}"/>
              </atl.launch>
              <atl.saveModel model="out" path="@{to}"/>
            </sequential>
          </macrodef>
          <target name="second">
            <runStep module="${name}" from="b.xmi" to="c.xmi"/><antcall target="second"/>
          </target>
          <target name="load"><atl.loadModel name="N" metamodel="MOF" path="mm/two.emf"/></target>
          <target name="all" depends="load">
            <property name="name" value="First"/>
            <runStep module="${name}" to="b.xmi"/>
            <antcall target="second"><param name="name" value="Second"/><param name="links" value="true"/></antcall>
          </target>
        </project>
        """);
    project.expect(0, INIT);
    assertThat(project.path("t/First.tract.yaml")).content().doesNotContain("inter-model");
    expectChain();
  }

  @Test
  void listsEachErrorOfAModuleOnALineOfItsOwn() throws IOException {
    project.write("q/.git", "");
    project.write("q/N.km3", "package N { class N {} }");
    project.module("q/Good.atl", "1");
    project.module("q/Bad.atl", "one + two");
    project.expect(0, "init @q --out @t", "unknown variable 'one'", "unknown variable 'two'");
    assertThat(project.said()).doesNotContain("\\n", "Bad.atl: ");
  }

  @Test
  void tellsApartTwoFilesOfOneNamespace() throws IOException {
    project.write("q/.git", "");
    String head = "@namespace(uri=\"urn:v\", prefix=\"v\") package v; class Item {} ";
    project.write("q/A.emf", head + "class Left { val Item[*] items; }");
    project.write(
        "q/B.emf", head + "class Right extends ecore.EModelElement { val Item[*] items; }");
    project.write(
        "q/Both.atl",
        """
        module Both; create O : A from I : A, J : B;
        rule L { from l : A!Left to i : A!Item }
        rule R { from r : B!Right to i : A!Item }
        """);
    project.expect(0, "init @q --out @t");
    project.expect(0, "run @t --size 10 --out @out", "2 of 2 rules", "'A.emf/urn:v'");
    project.write("left.xmi", "<v:Left xmlns:v='urn:v'/>");
    project.write(
        "one.tract.yaml", "source: {metamodel: q/A.emf}\ntarget: {metamodel: [q/A.emf, q/B.emf]}");
    project.expect(0, "check @one.tract.yaml --source @left.xmi");
  }

  @Test
  void suppliesTheMetamodelsOfAtlAndXmlWhereTheyFit() throws IOException {
    project.write("q/.git", "");
    String module =
        "module M; create O : XML from I : ATL; rule R { from r : ATL!%s to e : XML!Root (name <- r.name) }";
    project.write("q/Rules.atl", module.formatted("Unheard"));
    project.expect(2, "init @q --out @t", "--metamodel ATL=FILE");
    assertThat(project.files("t")).isEmpty();
    project.write("q/Rules.atl", module.formatted("Unit"));
    project.expect(0, "init @q --out @t");
    assertThat(project.files("t")).containsKeys("ATL.km3", "XML.km3");
    project.expect(0, "run @t --size 5 --out @out", "1 of 1 rule");
  }

  private void launch(String module, String from, String to, String more) throws IOException {
    project.write(
        "p/" + module + ".launch",
        """
        <launchConfiguration>
          <stringAttribute key="ATL File Name" value="/Project/%s.atl"/>
          <mapAttribute key="Input"><mapEntry key="I" value="N"/></mapAttribute>
          <mapAttribute key="Output"><mapEntry key="O" value="N"/></mapAttribute>
          <mapAttribute key="Path">
            <mapEntry key="N" value="/Project/mm/two.emf"/>
            <mapEntry key="I" value="/Project/data/%s"/><mapEntry key="O" value="/Project/data/%s"/>
          </mapAttribute>%s
        </launchConfiguration>
        """
            .formatted(module, from, to, more));
  }

  @Test
  void readsLaunchConfigurationsAndGoesOnPastWhatIsBroken() throws IOException {
    launch("First", "a.xmi", "b.xmi", "");
    launch(
        "Second",
        "b.xmi",
        "c.xmi",
        """
        <mapAttribute key="Libs"><mapEntry key="Math" value="/Project/lib/Math.asm"/></mapAttribute>
        <mapAttribute key="Options"><mapEntry key="allowInterModelReferences" value="true"/></mapAttribute>
        """);
    project.write("p/Torn.launch", "<launchConfiguration>");
    project.module("p/Unsure.atl", "1");
    project.expect(0, INIT, "Torn.launch:1", "Not set up", "Unsure.atl", "--metamodel N=FILE");
    expectChain();
  }

  @Test
  void superimposesAsALaunchDoes() throws IOException {
    project.module("p/Layer.atl", "n.value + 1");
    launch(
        "First",
        "a.xmi",
        "b.xmi",
        """
        <listAttribute key="Superimpose">
          <listEntry value="/Project/Layer.asm"/><listEntry value="/Project/First.asm"/>
          <listEntry value="/Other/Gone.asm"/>
        </listAttribute>
        """);
    project.expect(0, INIT, "runs without /Other/Gone.asm");
    assertThat(project.files("t").keySet())
        .filteredOn(name -> name.endsWith(".tract.yaml"))
        .containsExactly("First-with-Layer.tract.yaml");
    assertThat(project.path("t/First-with-Layer.tract.yaml"))
        .content()
        .contains("superimpose: ../p/Layer.atl\n");
    project.expect(0, "run @t --size 2 --out @out", "1 of 1 rule");
  }

  @Test
  void findsAMetamodelInXmiAndEcoreUnderTheNameMof() throws IOException {
    project.write("q/.git", "");
    project.write(
        "q/Old.atl",
        """
        module Old; create O : MOF from I : Flat;
        rule R { from r : Flat!Row to p : MOF!EPackage }
        """);
    project.write(
        "q/rows.xmi",
        """
        <ecore:EPackage xmlns:ecore="http://www.eclipse.org/emf/2002/Ecore" name="rows"
            xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
          <eClassifiers xsi:type="ecore:EClass" name="Row"/>
        </ecore:EPackage>
        """);
    project.expect(0, "init @q --out @t --no-examples");
    assertThat(project.path("t/Old.tract.yaml"))
        .content()
        .contains("metamodel: ecore", "q/rows.xmi", "'MOF' is taken to be ecore");
  }

  @Test
  void tellsApartPackagesOfOneNameInTwoInputs() throws IOException {
    project.write("q/.git", "");
    project.write("q/A.km3", "package Core { class Left {} class Item {} }");
    project.write("q/B.km3", "package Core { class Right {} class Item {} }");
    project.write(
        "q/Both.atl",
        """
        module Both; create O : A from I : A, J : B;
        rule L { from l : A!Left to i : A!Item }
        rule R { from r : B!Right to i : A!Item }
        """);
    project.expect(0, "init @q --out @t");
    project.expect(0, "run @t --size 20 --out @out", "2 of 2 rules");
  }

  @Test
  void suppliesTheMetamodelOfKm3() throws IOException {
    project.write("q/.git", "");
    project.write(
        "q/Types.atl",
        """
        module Types; create O : KM3Target from I : KM3;
        rule T { from c : KM3!Class to t : KM3Target!DataType (name <- c.name) }
        """);
    project.expect(0, "init @q --out @t");
    assertThat(project.path("t/Types.tract.yaml"))
        .content()
        .contains("'KM3' is taken to be KM3.km3");
    project.expect(0, "run @t --size 20 --out @out", "1 of 1 rule");
  }

  @Test
  void anotherInputMayHaveANamesakeOfABuiltInClass() throws IOException {
    project.write("own.km3", "package Own { class EClass {} class EAttribute {} }");
    project.write("both.tract.yaml", "source: {metamodel: [ecore, own.km3]}\nscope: {total: 1..3}");
    project.expect(0, "sample @both.tract.yaml --size 2 --out @out");
  }

  @Test
  void aBuiltInInputBesideAnotherKeepsItsRootAndIsMatched() throws IOException {
    project.write("q/.git", "");
    project.write("q/N.km3", "package N { class N {} }");
    project.write(
        "q/Both.atl",
        """
        module Both; create O : Ecore from I : Ecore, J : N;
        rule R { from p : Ecore!EPackage to q : Ecore!EPackage (name <- 'p', nsURI <- 'urn:' + p.name, nsPrefix <- 'p') }
        """);
    project.expect(0, "init @q --out @t");
    assertThat(project.path("t/Both.tract.yaml"))
        .content()
        .containsPattern("roots: .*EPackage\"?: 1[,}]");
    project.tracts("run @t --size 3 --out @out");
    assertThat(project.said()).contains("1 of 1 rule");
  }

  @Test
  void aStoredReferenceMayHaveADerivedOpposite() throws IOException {
    project.write(
        "d.emf",
        """
        @namespace(uri="urn:n", prefix="n") package n;
        class N { attr int[1] value; ref N#before next; derived transient ref N[*]#next before; }
        """);
    project.write(
        "d.ocl",
        "context N::before : OrderedSet(N) derive: N.allInstances()->select(next = self)->asOrderedSet()");
    project.module("D.atl", "n.before->size()");
    project.write(
        "d.tract.yaml",
        "{source: {metamodel: d.emf, invariants: d.ocl}, target: {metamodel: d.emf}, transformation: {atl: D.atl}}");
    project.write("loop.xmi", "<n:N xmlns:n='urn:n' value='1' next='/'/>");
    project.expect(0, "check @d.tract.yaml --source @loop.xmi");
  }

  @Test
  void triesItsDraftsOnAMetamodelWithDerivedFeatures() throws IOException {
    project.write("q/.git", "");
    project.write(
        "q/N.use",
        "model N class N attributes value : Integer twice : Integer derive = self.value * 2 end");
    project.module("q/Twice.atl", "n.twice");
    project.expect(0, "init @q --out @t", "Twice.tract.yaml");
    assertThat(project.files("t").keySet()).noneMatch(name -> name.startsWith("draft"));
  }
}
