package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.eclipse.emf.common.util.Diagnostic;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.eclipse.emf.ecore.resource.impl.ResourceSetImpl;
import org.eclipse.emf.ecore.util.Diagnostician;
import org.eclipse.emf.ecore.xmi.impl.EcoreResourceFactoryImpl;
import org.eclipse.uml2.uml.UMLPackage;
import org.eclipse.uml2.uml.resource.UMLResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.engine.CodeSources;
import org.tracts.tract.TractReader;

/** Ecore and UML as sources and targets, held against the tools that come with them. */
final class BuiltInTest {
  private static final String SHOP =
      """
      <ecore:EPackage xmi:version="2.0" xmlns:xmi="http://www.omg.org/XMI"
          xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xmlns:ecore="http://www.eclipse.org/emf/2002/Ecore" name="shop" nsURI="urn:shop" nsPrefix="shop">
        <eClassifiers xsi:type="ecore:EClass" name="Box">
          <eTypeParameters name="T"/>
        </eClassifiers>
        <eClassifiers xsi:type="ecore:EClass" name="Shelf">
          <eStructuralFeatures xsi:type="ecore:EAttribute" name="width"
              eType="ecore:EDataType http://www.eclipse.org/emf/2002/Ecore#//EShort"/>
          <eStructuralFeatures xsi:type="ecore:EReference" name="boxes" upperBound="-1" containment="true">
            <eGenericType eClassifier="#//Box"><eTypeArguments eClassifier="#//Shelf"/></eGenericType>
          </eStructuralFeatures>
        </eClassifiers>
      </ecore:EPackage>
      """;

  private final Project project;

  BuiltInTest(@TempDir Path folder) {
    project = new Project(folder);
  }

  /** Every object of the drawn files, each of which has loaded and has no diagnostic at all. */
  private List<EObject> validDraws(Resource.Factory factory) throws IOException {
    List<EObject> objects = new ArrayList<>();
    for (String file : project.files("out").keySet()) {
      if (file.endsWith(".xmi")) {
        ResourceSet set = new ResourceSetImpl();
        set.getPackageRegistry().put(UMLPackage.eNS_URI, UMLPackage.eINSTANCE);
        set.getResourceFactoryRegistry().getExtensionToFactoryMap().put("xmi", factory);
        Resource loaded =
            set.getResource(URI.createFileURI(project.path("out/" + file).toString()), true);
        Diagnostic found = Diagnostician.INSTANCE.validate(loaded.getContents().get(0));
        assertThat(found.getChildren()).as(file).isEmpty();
        assertThat(loaded.getContents().get(0).eContents()).as(file).isNotEmpty();
        loaded.getAllContents().forEachRemaining(objects::add);
      }
    }
    return objects;
  }

  private static List<String> classes(List<EObject> objects) {
    return objects.stream().map(object -> object.eClass().getName()).distinct().toList();
  }

  @Test
  void drawnPackagesAreRichAndPassTheDiagnostician() throws IOException {
    project.write("tract.yaml", "source: {metamodel: ecore}");
    project.expect(0, "sample @ --size 30 --out @out");
    List<EObject> objects = validDraws(new EcoreResourceFactoryImpl());
    assertThat(classes(objects)).contains("EEnumLiteral", "EParameter", "EAnnotation");
    assertThat(objects)
        .anyMatch(each -> each instanceof EReference link && link.getEOpposite() != null)
        .anyMatch(each -> each instanceof EClass type && !type.getESuperTypes().isEmpty())
        .anyMatch(each -> each instanceof EPackage pack && pack.getESuperPackage() != null)
        .anyMatch(each -> each instanceof EAttribute own && own.getEType() instanceof EEnum)
        .anyMatch(
            each -> each instanceof EAttribute own && own.getEType() == EcorePackage.Literals.EINT);
  }

  @Test
  void drawnUmlModelsPassItsValidatorAndAClassCanBeBroughtIn() throws IOException {
    project.write(
        "tract.yaml",
        "source: {metamodel: uml}\nscope: {total: 60..80, objects: {Component: 1..2}}");
    project.expect(0, "sample @ --size 6 --out @out");
    assertThat(classes(validDraws(UMLResource.Factory.INSTANCE)))
        .contains("Class", "Association", "Transition", "ControlFlow", "Component")
        .doesNotContain("Interaction");
  }

  @Test
  void aTermReachesALibraryTypeAndAFailureShrinks() throws IOException {
    project.write(
        "M.atl",
        """
        module M; create O : Ecore from I : Ecore;
        rule P { from p : Ecore!EPackage (p.eSuperPackage.oclIsUndefined())
          to q : Ecore!EPackage (name <- 'p', nsURI <- 'urn:p', nsPrefix <- if Ecore!EClass.allInstances()
            ->exists(c | c.eAllAttributes->exists(a | a.eType.name = 'EDate')) then 'xml' else 'p' endif) }
        """);
    project.write(
        "tract.yaml",
        """
        source: {metamodel: ecore}
        target: {metamodel: 'http://www.eclipse.org/emf/2002/Ecore'}
        transformation: {atl: M.atl}
        scope: {total: 8..20}
        terms:
          dated: EAttribute.allInstances()->exists(a | a.eType.name = 'EDate')
        """);
    project.expect(1, "run @ --size 8 --out @out", "WellFormedNsPrefix");
    assertThat(project.said()).containsPattern("model: [34] objects");
    project.replace("tract.yaml", "Ecore'}", "Ecore', skip: WellFormedNsPrefix}");
    project.expect(0, "run @ --size 8 --out @out");
  }

  @Test
  void anExampleWithGenericsIsValidAndItsTypesAreLearnt() throws IOException {
    project.write("shop.ecore", SHOP);
    project.write(
        "typed.ocl", "context EReference inv typed: name = 'boxes' implies eType.name <> null");
    project.write(
        "tract.yaml", "source: {metamodel: ecore, constraints: typed.ocl}\nexamples: shop.ecore");
    project.expect(0, "sample @ --size 8 --out @out");
    assertThat(project.said()).doesNotContain("invalid");
    assertThat(validDraws(new EcoreResourceFactoryImpl()))
        .anyMatch(
            each ->
                each instanceof EAttribute own && own.getEType() == EcorePackage.Literals.ESHORT);
    project.replace("shop.ecore", "name=\"width\"", "name=\"width\" defaultValueLiteral=\"wide\"");
    project.expect(0, "sample @ --size 1 --out @out", "invalid", "'wide'");
  }

  @ParameterizedTest
  @CsvSource({"ecore, org.eclipse.emf.ecore.EPackage", "uml, org.eclipse.uml2.uml.Model"})
  void whatTheGeneratedClassesWriteIsReadBack(String metamodel, String rootType)
      throws IOException {
    project.write(
        "Copy.java",
        """
        import org.eclipse.emf.ecore.resource.Resource;
        public class Copy {
          public static void transform(Resource source, Resource target) {
            org.eclipse.emf.ecore.EObject root = (%s) source.getContents().get(0);
            target.getContents().add(root);
          }
        }
        """
            .formatted(rootType));
    project.write(
        "tract.yaml",
        """
        source: {metamodel: %s}
        target: {metamodel: %<s}
        transformation: {java: Copy.java}
        scope: {total: 40..50}
        """
            .formatted(metamodel));
    project.expect(0, "run @ --size 4 --out @out", "0 of 4 models failed");
  }

  @Test
  void aUmlFileMayHavePathsByNameAndAnOlderNamespace() throws IOException {
    project.write(
        "m.uml",
        """
        <uml:Model xmi:version="2.0" xmlns:xmi="http://www.omg.org/XMI"
            xmlns:uml="http://www.eclipse.org/uml2/3.0.0/UML" name="m">
          <packagedElement xmi:type="uml:Class" name="A">
            <ownedAttribute name="b" type="//Big%20B"/>
          </packagedElement>
          <packagedElement xmi:type="uml:Class" name="Big B"/>
        </uml:Model>
        """);
    project.write("typed.ocl", "context Property inv typed: type.qualifiedName = 'm::Big B'");
    project.write("tract.yaml", "source: {metamodel: uml, constraints: typed.ocl}");
    project.expect(0, "check @ --source @m.uml");
    project.replace("m.uml", "//Big%20B", "//A");
    project.expect(1, "check @ --source @m.uml", "typed is false");
  }

  @Test
  void aDocumentRootIsTheRootAndIsNeverEmpty() throws IOException {
    project.write(
        "shop.emf",
        """
        @namespace(uri="urn:shop", prefix="s") package shop;
        @ExtendedMetaData(name="", kind="mixed") class DocumentRoot {
          @ExtendedMetaData(kind="elementWildcard", name=":mixed") !unique attr ecore.EFeatureMapEntry[*] mixed;
          @ExtendedMetaData(kind="element", name="shelf") volatile transient derived val Shelf[0..?] shelf;
        }
        class Shelf { attr String name; }
        class Unused {}
        """);
    project.write(
        "one.ocl", "context DocumentRoot inv one: shelf->size() < 2 and shelf.name <> 'a'");
    project.write("tract.yaml", "source: {metamodel: shop.emf, invariants: one.ocl}");
    project.expect(0, "sample @ --size 12 --out @out");
    Map<String, String> drawn = project.files("out");
    drawn.keySet().removeIf(file -> !file.endsWith(".xmi"));
    assertThat(drawn.values())
        .hasSize(12)
        .allSatisfy(xmi -> assertThat(xmi).contains("<s:DocumentRoot", "<shelf"));
  }

  @Test
  void aMetamodelIsFoundByEachKindOfUri() throws IOException {
    project.write("plugins/acme/model/shop.ecore", SHOP);
    try (ZipOutputStream jar =
        new ZipOutputStream(Files.newOutputStream(project.path("packed.jar")))) {
      jar.putNextEntry(new ZipEntry("model/packed.ecore"));
      jar.write(SHOP.replace("urn:shop", "urn:packed").getBytes(StandardCharsets.UTF_8));
    }
    project.write("C.java", "public class C {}");
    for (String name :
        List.of(
            "urn:shop",
            "platform:/resource/acme/model/shop.ecore",
            "classpath:model/packed.ecore",
            "platform:/plugin/packed/model/packed.ecore",
            "urn:packed")) {
      project.write(
          "tract.yaml",
          "source: {metamodel: '%s'}\ntransformation: {java: C.java, classpath: packed.jar}"
              .formatted(name));
      assertThat(TractReader.read(project.path("tract.yaml")).source().metamodel().roots())
          .extracting(EPackage::getNsURI)
          .containsExactly(name.contains("packed") ? "urn:packed" : "urn:shop");
    }
    for (String name : List.of("urn:none", "platform:/resource/none/a.ecore", "classpath:none")) {
      project.write("tract.yaml", "name: x\nsource: {metamodel: '%s'}".formatted(name));
      project.expect(2, "plan @", "tract.yaml:2:", name);
    }
  }

  @Test
  void initTakesEcoreFromItsNamespaceAndUmlFromItsName() throws IOException {
    project.write(".git", "");
    project.write("far/Shop.ecore", SHOP.replace("Shelf", "Class"));
    project.write(
        "near/M.atl",
        """
        -- @nsURI MM=http://www.eclipse.org/emf/2002/Ecore
        module M; create O : UML from I : MM;
        rule C { from c : MM!EClass to d : UML!Class (name <- c.name) }
        """);
    project.expect(0, "init @near/M.atl --out @near", "metamodel: ecore", "metamodel: uml");
  }

  @Test
  void initAddsWhatTheModuleNamesToTheScopeOfUml() throws IOException {
    project.write(".git", "");
    project.write(
        "M.atl",
        """
        module M; create O : Ecore from I : UML;
        rule C { from c : UML!Component to d : Ecore!EClass (name <- c.name) }
        """);
    // Init's trial draws are then as small as the example.
    project.write(
        "m.uml",
        "<uml:Model xmlns:uml='%s' xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance' name='m'>"
                .formatted(UMLPackage.eNS_URI)
            + "<packagedElement xsi:type='uml:Class' name='A'/></uml:Model>");
    project.expect(
        0, "init @M.atl --examples @m.uml --out @", "total: 1..30", "objects: {Component: 0..30}");
    assertThat(project.said()).doesNotContain("roots:", "ignore:");
  }

  @Test
  void javaGetsTheUml2OfItsOwnClassPathAndElseOurs() throws IOException {
    project.write(
        "Check.java",
        """
        import org.eclipse.emf.ecore.resource.Resource;
        class Check {
          public static void transform(Resource source, Resource target) {
            var root = (org.eclipse.uml2.uml.Element) source.getContents().get(0);
            if (root.getClass().getClassLoader() != Check.class.getClassLoader()) {
              throw new IllegalStateException("not my UML2");
            }
          }
        }
        """);
    String tract =
        "source: {metamodel: uml}\nscope: {total: 1..3}\n"
            + "transformation: {java: Check.java, classpath: [%s]}";
    project.write("own.tract.yaml", tract.formatted("'" + CodeSources.of(UMLPackage.class) + "'"));
    project.write("ours.tract.yaml", tract.formatted(""));

    project.expect(0, "run @own.tract.yaml --size 2 --out @out");
    project.expect(1, "run @ours.tract.yaml --size 2 --out @out", "not my UML2");
  }

  @Test
  void aTargetMayUseUml2sLibrariesAndCodeMayLoadModelsFromJars() throws IOException {
    try (ZipOutputStream jar =
        new ZipOutputStream(Files.newOutputStream(project.path("a b.jar")))) {
      jar.putNextEntry(new ZipEntry("my types.uml"));
      jar.write(
          ("<uml:Model xmlns:uml='" + UMLPackage.eNS_URI + "' name='mapped'/>")
              .getBytes(StandardCharsets.UTF_8));
    }
    project.write("shop.ecore", SHOP.replace("EShort", "EJavaClass"));
    project.write(
        "Convert.java",
        """
        import org.eclipse.emf.common.util.URI;
        import org.eclipse.emf.ecore.*;
        import org.eclipse.emf.ecore.resource.*;
        import org.eclipse.uml2.uml.*;
        import org.eclipse.uml2.uml.util.UMLUtil;
        class Convert {
          public static void transform(Resource source, Resource target) {
            var models = UMLUtil.convertFromEcore((EPackage) source.getContents().get(0), null);
            target.getContents().addAll(models);
            ResourceSet set = source.getResourceSet();
            URI library = URI.createURI("pathmap://UML_LIBRARIES/JavaPrimitiveTypes.library.uml");
            URI file = URI.createURI(Convert.class.getResource("/my types.uml").toString());
            set.getURIConverter().getURIMap().put(library, file);
            var mapped = (Model) set.getResource(library, true).getContents().get(0);
            models.iterator().next().setName(mapped.getName());
            Profile profile = UMLFactory.eINSTANCE.createProfile();
            ((InternalEObject) profile).eSetProxyURI(URI.createURI("pathmap://UML_PROFILES/Ecore.profile.uml#_0"));
            models.iterator().next().createProfileApplication().setAppliedProfile(profile);
          }
        }
        """);
    project.write(
        "promise.ocl",
        """
        context Model inv mapped: name = 'mapped' and profileApplication.appliedProfile.name->includes('Ecore')
        context Model inv typed: TemplateBinding.allInstances()->exists(
          signature.template.oclAsType(Type).qualifiedName = 'EcorePrimitiveTypes::EJavaClass')
        """);
    project.write(
        "tract.yaml",
        """
        source: {metamodel: ecore}
        target: {metamodel: uml, constraints: promise.ocl}
        transformation: {java: Convert.java, classpath: a b.jar}
        """);

    project.expect(0, "check @tract.yaml --source @shop.ecore");
  }
}
