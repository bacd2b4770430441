package org.tracts.engine.java.coverage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.emf.ecore.resource.Resource;
import org.jacoco.core.internal.data.CRC64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.tracts.atl.trace.Probe;
import org.tracts.edit.Hint;
import org.tracts.engine.CodeSources;
import org.tracts.engine.CompiledTransformation;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.ExecutedProbes;
import org.tracts.engine.Finding;
import org.tracts.engine.LoadedTransformation;
import org.tracts.engine.LoadedTransformation.Result;
import org.tracts.engine.Metamodels;
import org.tracts.engine.ProjectAgent;
import org.tracts.engine.SourceFile;
import org.tracts.input.BadInputException;
import org.tracts.model.Metamodel;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

final class JavaCoverageTest {
  private static final String SOURCE =
      """
      <ecore:EPackage xmlns:ecore="http://www.eclipse.org/emf/2002/Ecore"
          xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" name="%s" nsURI="u" nsPrefix="SMALL">
        <eClassifiers xsi:type="ecore:EClass" name="C">
          <eStructuralFeatures xsi:type="ecore:EAttribute" name="a" upperBound="7"/>
        </eClassifiers>
      </ecore:EPackage>
      """;
  private static final String TRANSFORM =
      "(Lorg/eclipse/emf/ecore/resource/Resource;Lorg/eclipse/emf/ecore/resource/Resource;)V";

  @TempDir private Path folder;

  private record Loaded(
      CompiledTransformation compiled, Metamodels models, LoadedTransformation code) {
    Result run(String name, boolean feedback) {
      byte[] xmi = SOURCE.formatted(name).getBytes(StandardCharsets.UTF_8);
      Resource source = models.readSource(Path.of("source.xmi"), xmi);
      Resource target = models.newTarget(Path.of("target.xmi"));
      return feedback
          ? code.transformWithFeedback(source, target, line -> {})
          : code.transform(source, target, false, line -> {});
    }

    List<Probe> points() {
      return compiled.probes().orElse(List.of());
    }

    List<String> classes() {
      return points().stream()
          .map(point -> StringUtils.substringBeforeLast(point.owner(), "."))
          .map(name -> name.replace(Fixtures.class.getName() + "$", ""))
          .distinct()
          .toList();
    }
  }

  private Loaded load(Class<?> fixture, String coverage) throws IOException {
    return load(fixture.getName(), "'" + CodeSources.of(fixture) + "'", coverage);
  }

  private Loaded load(String name, String classpath, String coverage) throws IOException {
    String yaml =
        "source: {metamodel: ecore}\ntransformation: {java: '%s', classpath: [%s], coverage: {%s}}"
            .formatted(name, classpath, coverage);
    Tract tract = TractReader.read(Files.writeString(folder.resolve("tract.yaml"), yaml));
    CompiledTransformation compiled = DeclaredTransformation.of(tract).compile(tract);
    Metamodels models = Metamodels.load(Metamodels.Locations.of(tract));
    return new Loaded(compiled, models, compiled.program().load(models));
  }

  @Test
  void eachKindOfDecisionSaysWhichValueWouldTurnIt() throws IOException {
    Result result = load(Fixtures.Decisions.class, "").run("name", true);

    Hint.Slot name = new Hint.Slot(0, "name");
    Hint.Slot bound = new Hint.Slot(2, "upperBound");
    List<Hint> hints =
        result.feedback().goals().stream().flatMap(goal -> goal.hints().stream()).toList();
    assertThat(result.crash()).isEmpty();
    assertThat(hints)
        .containsAll(
            Stream.of(
                    "equal",
                    "objects",
                    "prename",
                    "namepost",
                    "namemid",
                    "inSet",
                    "inMap",
                    "orDefault",
                    "Aa",
                    "BB")
                .map(wanted -> new Hint.Replace(name, "name", wanted))
                .toList())
        .contains(
            new Hint.Replace(bound, 14, 1000.0),
            new Hint.Replace(bound, 7, 5e9),
            new Hint.Replace(bound, 7.5, 77.5),
            new Hint.Replace(bound, 7, 31.0),
            new Hint.Replace(bound, 7, 4000.0),
            new Hint.Replace(name, "n", "_"),
            new Hint.Replace(new Hint.Slot(0, "nsPrefix"), "SMALL", "LARGE"),
            new Hint.Replace(new Hint.Slot(0, "nsURI"), "u", "reflective"),
            new Hint.Resize(new Hint.Slot(0, "eClassifiers"), true),
            new Hint.Retype(1, "EEnum", true),
            new Hint.Resize(new Hint.Slot(1, "name"), false),
            new Hint.Resize(new Hint.Slot(2, "name"), false),
            new Hint.Resize(new Hint.Slot(2, "defaultValueLiteral"), true));
  }

  @Test
  void theCodeCannotTellThatItIsMeasured() throws IOException {
    Loaded plain = load(Fixtures.Witness.class, "include: []");
    Loaded measured = load(Fixtures.Witness.class, "");

    Finding expected = plain.run("name", false).crash().orElseThrow();
    assertThat(plain.compiled().probes()).isEmpty();
    assertThat(expected.message()).contains("IllegalStateException", "getEObject");
    assertThat(measured.run("name", false).crash()).contains(expected);
    assertThat(measured.run("name", true).crash()).contains(expected);
    assertThat(measured.run("name", true).feedback().goals()).isNotEmpty();
  }

  @Test
  void anInitializerCountsForEachRunThatUsesItsClassAndForNoOther() throws IOException {
    Loaded lazy = load(Fixtures.Lazy.class, "");

    BitSet without = lazy.run("other", false).coverage();
    BitSet with = lazy.run("table", true).coverage();
    assertThat(with.stream().mapToObj(point -> lazy.points().get(point).owner()))
        .contains(Fixtures.Table.class.getName() + ".rows");
    assertThat(lazy.run("table", false).coverage()).isEqualTo(with);
    assertThat(lazy.run("other", true).coverage()).isEqualTo(without).isNotEqualTo(with);
  }

  @Test
  void aRunIsStillHeardAfterAnInitializerThatThrew() throws IOException {
    Loaded tolerant = load(Fixtures.Tolerant.class, "");

    Result first = tolerant.run("name", true);

    assertThat(wanted(first)).contains("wanted");
    assertThat(first.coverage()).isEqualTo(tolerant.run("name", true).coverage());
  }

  @Test
  void aRunOfManyLookupsIsHeardOnlySoFar() throws IOException {
    Result result = load(Fixtures.Busy.class, "").run("name", true);

    assertThat(result.crash()).isEmpty();
    assertThat(wanted(result)).contains("entry").doesNotContain("late");
  }

  private static List<Serializable> wanted(Result result) {
    return result.feedback().goals().stream()
        .flatMap(goal -> goal.hints().stream())
        .filter(Hint.Replace.class::isInstance)
        .map(hint -> ((Hint.Replace) hint).wanted())
        .toList();
  }

  @Test
  void aJarThatOnlyAManifestNamesIsMeasured() throws IOException {
    jar(
        "launch.jar",
        "META-INF/MANIFEST.MF",
        "Class-Path: my%20rules.jar gone.jar launch.jar\n".getBytes(StandardCharsets.UTF_8));
    jar("my rules.jar", "b/Rules.class", type("b/Rules", TRANSFORM, 0));

    assertThat(load("b.Rules", "launch.jar", "").classes()).containsExactly("b.Rules");
  }

  @Test
  void aFolderMayBeALink() throws IOException {
    Path classes = Files.createDirectory(folder.resolve("classes"));
    Files.write(classes.resolve("Rules.class"), type("Rules", TRANSFORM, 0));
    Files.createSymbolicLink(folder.resolve("link"), classes);

    assertThat(load("Rules", "link", "include: 'R*'").classes()).containsExactly("Rules");
  }

  @Test
  void theUsualClassesAreThoseThatItUsesAndEmfDidNotGenerate() throws IOException {
    Loaded lazy = load(Fixtures.Lazy.class, "");

    assertThat(lazy.classes()).containsExactly("Lazy", "Table");
    assertThat(lazy.compiled().program().isFullyMeasured()).isTrue();
    assertThat(load(Fixtures.Lazy.class, "exclude: '*Table'").classes()).containsExactly("Lazy");
    Loaded listed = load(Fixtures.Lazy.class, "include: ['*Fixtures$Table', '*$Generated', a.B]");
    assertThat(listed.classes()).containsExactly("Table");
    assertThat(listed.compiled().program().isFullyMeasured()).isFalse();
    assertThat(listed.compiled().warnings()).hasSize(2).last().asString().endsWith("fits a.B");
    assertThatThrownBy(() -> load(Fixtures.Lazy.class, "include: com/acme"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("tract.yaml:2", "com.example.*");
  }

  @Test
  void aJarCountsIfItWorksOnModelsAndItsSourcesAreFoundBesideIt() throws IOException {
    jar("adapter.jar", "a/Adapter.class", type("a/Adapter", TRANSFORM, 0, "b/Rules", "c/Util"));
    jar("rules.jar", "b/Rules.class", type("b/Rules", TRANSFORM, 0));
    jar("rules-sources.jar", "b/Rules.java", "the text".getBytes(StandardCharsets.UTF_8));
    jar("util.jar", "c/Util.class", type("c/Util", "()V", 0));

    Loaded loaded = load("a.Adapter", "adapter.jar, rules.jar, util.jar", "");

    assertThat(loaded.classes()).containsExactly("a.Adapter", "b.Rules");
    assertThat(loaded.compiled().sources())
        .containsExactly(new SourceFile("b/Rules.java", "the text"));
    assertThat(loaded.run("name", true).coverage().cardinality()).isEqualTo(loaded.points().size());
  }

  @Test
  void aClassThatIsTooLargeForProbesStillRuns() throws IOException {
    jar("adapter.jar", "a/Adapter.class", type("a/Adapter", TRANSFORM, 0, "b/Rules"));
    jar("rules.jar", "b/Rules.class", type("b/Rules", TRANSFORM, 65_530));

    Loaded loaded = load("a.Adapter", "adapter.jar, rules.jar", "");

    assertThat(loaded.classes()).containsExactly("a.Adapter");
    assertThat(loaded.compiled().warnings())
        .singleElement()
        .asString()
        .endsWith("coverage: b.Rules");
    assertThat(loaded.compiled().program().unmeasurable()).containsExactly("b.Rules");
    assertThat(
            load("a.Adapter", "adapter.jar, rules.jar", "exclude: b.Rules")
                .compiled()
                .program()
                .unmeasurable())
        .isEmpty();
    assertThat(loaded.run("name", true).crash()).isEmpty();
  }

  @Test
  void theAgentLearnsOnceOfEachProbeInTheClassesThatItAsksFor() throws IOException {
    String name = Fixtures.Generated.class.getName();
    List<File> classpath = List.of(CodeSources.of(Fixtures.class));
    JavaCoverage.Code code =
        new JavaCoverage.Code(
            Fixtures.Lazy.class.getName(),
            Map.of(),
            classpath,
            List.of(),
            StandardCharsets.UTF_8,
            any -> false);
    ProjectAgent.Filter filter =
        ProjectAgent.Filter.of(
            List.of(
                "-ea",
                "-javaagent:/m2/org.jacoco.agent-runtime.jar=destfile=a,excludes=*Witness:*Table,append=true"));
    Metamodel ecore = load(Fixtures.Lazy.class, "include: []").models().source();
    CoverageMeter meter =
        new CoverageMeter(
            JavaCoverage.of(code, CoverageSettings.DEFAULT, filter).instrumentation(), ecore);
    byte[] original =
        Files.readAllBytes(classpath.get(0).toPath().resolve(name.replace('.', '/') + ".class"));

    assertThat(meter.measures(Fixtures.Witness.class.getName())).isFalse();
    assertThat(meter.measures(name)).isTrue();
    assertThat(meter.instrumented(name, original)).isNotEqualTo(original);
    // They are the third class's, after Lazy and Table. The second stands for a run that hangs.
    meter.recorder().probes(2)[0] = true;
    meter.measure(null, false, () -> Result.of(Optional.empty()));
    meter.recorder().probes(2)[1] = true;
    meter.recorder().probes(1)[0] = true;
    assertThat(meter.takeExecuted())
        .containsExactly(
            new ExecutedProbes(
                CRC64.classId(original),
                name.replace('.', '/'),
                4,
                BitSet.valueOf(new long[] {3})));
    assertThat(meter.takeExecuted()).isEmpty();
  }

  private void jar(String name, String member, byte[] content) throws IOException {
    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(folder.resolve(name)))) {
      jar.putNextEntry(new JarEntry(member));
      jar.write(content);
    }
  }

  /**
   * Its {@code transform} idles so long, and calls that of the others, of which Util takes nothing.
   */
  private static byte[] type(String name, String descriptor, int padding, String... called) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(Opcodes.V1_5, Opcodes.ACC_PUBLIC, name, null, "java/lang/Object", null);
    MethodVisitor code =
        writer.visitMethod(
            Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "transform", descriptor, null, null);
    IntStream.range(0, padding).forEach(each -> code.visitInsn(Opcodes.NOP));
    for (String other : called) {
      boolean plain = other.endsWith("Util");
      IntStream.range(0, plain ? 0 : 2).forEach(slot -> code.visitVarInsn(Opcodes.ALOAD, slot));
      code.visitMethodInsn(
          Opcodes.INVOKESTATIC, other, "transform", plain ? "()V" : TRANSFORM, false);
    }
    code.visitInsn(Opcodes.RETURN);
    code.visitMaxs(0, 0);
    return writer.toByteArray();
  }
}
