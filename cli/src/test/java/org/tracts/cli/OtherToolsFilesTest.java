package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Metamodels and models are read as EMF reads them, and {@code check} says briefly what it finds.
 */
final class OtherToolsFilesTest {
  private static final String SHOP =
      """
      @namespace(uri="urn:shop", prefix="s") package shop;
      class Shop { val Item[*]#shop items; ref Item best; }
      class Item { attr String[1] name; attr Boolean sold; ref Shop#items shop; ref Item like; val Item spare; }
      """;
  private static final String CHECK = "check @ --source @m.xmi";

  private Project project;

  @BeforeEach
  void prepare(@TempDir Path folder) throws IOException {
    project = new Project(folder);
    project.write("shop.emf", SHOP);
    project.write("rules.ocl", "");
    project.write("tract.yaml", "name: t\nsource: {metamodel: shop.emf, invariants: rules.ocl}\n");
  }

  private static String ecore(String name, String content) {
    return """
        <ecore:EPackage xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:ecore="http://www.eclipse.org/emf/2002/Ecore"
          name="%s" nsURI="urn:%1$s" nsPrefix="%1$s">
        %s</ecore:EPackage>
        """
        .formatted(
            name,
            content
                .replace("<class ", "<eClassifiers xsi:type='ecore:EClass' ")
                .replace("</class>", "</eClassifiers>"));
  }

  @ParameterizedTest
  @CsvSource({"base, resource", "plugins/base, plugin", "checkout, resource"})
  void aPlatformUriLeadsToItsProjectAndNotToANamesake(String folder, String kind)
      throws IOException {
    project.write(
        "checkout/.project", "<projectDescription><name>base</name></projectDescription>");
    project.write(
        folder + "/model/model.ecore", ecore("base", "<class name='Item' abstract='true'/>"));
    project.write(
        "shop/model/model.ecore",
        ecore(
            "shop",
            "<class name='Item' eSuperTypes='platform:/"
                + kind
                + "/base/model/model.ecore#//Item'/>"));
    project.replace("tract.yaml", "shop.emf", "shop/model/model.ecore");
    project.write("rules.ocl", "context shop::Item inv: oclIsKindOf(base::Item)");
    project.write("m.xmi", "<Item xmlns='urn:shop'/>");
    project.expect(0, CHECK);
  }

  @Test
  void anOppositeInsideAnAnnotationIsNone() throws IOException {
    project.write(
        "m.ecore",
        ecore(
            "p",
            """
        <class name='Part'><eAnnotations source='duplicates'><contents xsi:type='ecore:EReference' name='of' eType='#//Part'/></eAnnotations>
        <eStructuralFeatures xsi:type='ecore:EReference' name='uses' eType='#//Part' eOpposite='#//Part/%duplicates%/of'/></class>"""));
    project.replace("tract.yaml", "shop.emf", "m.ecore");
    project.write("m.xmi", "<Part xmlns='urn:p' uses='/'/>");
    project.write("rules.ocl", "context Part inv: uses = self");
    project.expect(0, CHECK);
  }

  @Test
  void aReadOnlyEndFollowsItsOppositeAndIsNotWritten() throws IOException {
    project.replace(
        "shop.emf", "ref Item like;", "ref Item#likedBy like; readonly ref Item[1]#like likedBy;");
    project.expect(0, "sample @ --size 5 --objects Item=2 --out @out");
    assertThat(project.files("out/t/models").values())
        .hasSize(5)
        .allSatisfy(model -> assertThat(model).contains("like=").doesNotContain("likedBy"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ecore.ENamedElement", "First, ecore.EModelElement"})
  void inheritedAnnotationsAreReadAndDrawn(String supertypes) throws IOException {
    project.replace(
        "shop.emf",
        "class Shop {",
        "abstract class First { attr int n; } class Shop extends " + supertypes + " {");
    project.write("rules.ocl", "context Shop inv: eAnnotations->exists(details->notEmpty())");
    project.write(
        "m.xmi",
        "<Shop xmlns='urn:shop'><eAnnotations source='a'><details key='k'/></eAnnotations></Shop>");
    project.expect(0, CHECK);

    project.expect(
        0,
        "sample @ --size 3 --objects Item=0 --objects EAnnotation=1 --objects EStringToStringMapEntry=1 --out @out");
    assertThat(project.files("out/t/models").values())
        .allSatisfy(model -> assertThat(model).contains("<details"));
  }

  @Test
  void annotationsThatReferToEachOtherAreWrittenWellFormed() throws IOException {
    project.write(
        "shop.emf",
        "@namespace(uri=\"urn:shop\", prefix=\"s\") package shop; class Shop extends ecore.EModelElement {}");
    project.replace(
        "tract.yaml",
        "name: t",
        "name: t\nscope: {objects: {EAnnotation: 3}, values: {EAnnotation.source: ['a&b']}}");
    project.expect(0, "sample @ --size 20 --out @out");
    assertThat(project.files("out/t/models").values())
        .anySatisfy(model -> assertThat(model).contains("references="));
  }

  @ParameterizedTest
  @CsvSource({"Apple, 0", "Stone, 1"})
  void aTypeArgumentHoldsWhereItIsUsedAndBelow(String held, int status) throws IOException {
    project.write(
        "shop.emf",
        """
        @namespace(uri="urn:shop", prefix="s") package shop;
        class Shop { val Box<Apple>[*] boxes; val Thing[*] things; }
        class Box<T> { ref T item; val Box<T>[*] inner; }
        class Crate<U> extends Box<U> {}
        abstract class Thing {} class Apple extends Thing {} class Stone extends Thing {}
        """);
    project.write(
        "m.xmi",
        """
        <s:Shop xmlns:s='urn:shop' xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'>
        <boxes xsi:type='s:Crate'><inner><inner item='//@things.0'/></inner></boxes><things xsi:type='s:%s'/></s:Shop>
        """
            .formatted(held));
    project.expect(status, CHECK);
  }

  private void split(String in) throws IOException {
    project.write(
        in + "m.xmi",
        "<Shop xmlns='urn:shop'><items name='a' like='#//@items.2'/><items href='parts/b.xmi#/'/><items name='d'/><best href='parts/c.xmi#/'/></Shop>");
    project.write(
        in + "parts/b.xmi",
        "<Item xmlns='urn:shop'\n name='b'><like href='../m.xmi#//@items.0'/><spare href='c.xmi#/'/></Item>");
    project.write(in + "parts/c.xmi", "<Item xmlns='urn:shop' name='c'/>");
  }

  @Test
  void aModelInSeveralFilesIsOneModel() throws IOException {
    split("");
    project.write(
        "rules.ocl",
        """
        context Shop inv whole: items.name = Sequence{'a', 'b', 'd'} and Item.allInstances()->size() = 4
        inv linked: best = items->at(2).spare and items->at(2).like = items->first() and items->at(2).shop = self
        """);
    project.expect(0, CHECK);

    project.replace("parts/b.xmi", "name='b'", "name='b' sold='maybe'");
    project.expect(1, CHECK, "parts/b.xmi:2", "'sold' of Item //@items.1");
    Files.delete(project.path("parts/b.xmi"));
    project.expect(1, CHECK, "'items'", "b.xmi#/");
  }

  @Test
  void aPinnedModelInSeveralFilesReachesACommandWhole() throws IOException {
    split("pinned/t/");
    project.replace(
        "tract.yaml",
        "name: t",
        "name: t\ntarget: {metamodel: shop.emf}\nsource-target: same.ocl\ntransformation: {command: [cp, '{source}', '{target}']}");
    project.write("same.ocl", "context Tract inv: src_item.name = trg_item.name");
    project.expect(0, "run @ --size 1 --objects Item=0 --out @out", "Pinned: 0 of 1 model");
  }

  @ParameterizedTest
  @ValueSource(strings = {"true", "false"})
  void anXmlDocumentIsReadUnderItsSchemasNames(String qualified) throws IOException {
    project.write(
        "shop.emf",
        """
        @namespace(uri="urn:shop", prefix="s") @ExtendedMetaData(qualified="%s") package shop;
        @ExtendedMetaData(name="", kind="mixed") class DocumentRoot {
          @ExtendedMetaData(kind="elementWildcard", name=":mixed") !unique attr ecore.EFeatureMapEntry[*] mixed;
          @ExtendedMetaData(kind="attribute", name="xmlns:prefix") transient val ecore.EStringToStringMapEntry[*] xMLNSPrefixMap;
          @ExtendedMetaData(kind="element", name="book-shelf", ^namespace="##targetNamespace") volatile transient derived val Shelf shelf;
        }
        @ExtendedMetaData(name="shelf_._type", kind="elementOnly") class Shelf {
          @ExtendedMetaData(kind="element", name="Book", ^namespace="##targetNamespace") val Book[*] book;
        }
        @ExtendedMetaData(name="book", kind="simple") class Book {
          @ExtendedMetaData(kind="simple", name=":0") attr String value;
          @ExtendedMetaData(kind="attribute", name="in-print") attr Boolean inPrint;
        }
        """
            .formatted(qualified)
            .replace("^", "~"));
    project.write(
        "rules.ocl",
        "context DocumentRoot inv read: shelf.book->one(inPrint = true and value = 'Emma')");
    project.write(
        "m.xmi",
        "<book-shelf"
            + (qualified.equals("true") ? " xmlns='urn:shop'" : "")
            + "><Book in-print='true'>Emma</Book></book-shelf>");
    project.expect(0, CHECK);
    project.write(
        "grep.tract.yaml",
        "extends: tract.yaml\ntransformation: {command: [grep, -q, in-print, '{source}']}");
    project.expect(0, "check @grep.tract.yaml --source @m.xmi");
    project.replace("m.xmi", "Emma", "Persuasion");
    project.expect(1, CHECK, "read is false");
    project.replace("m.xmi", "in-print", "inprint");
    project.expect(2, CHECK, "m.xmi:1: Book has no feature 'inprint'");
  }

  @Test
  void aMessageNamesTheFeatureAndTheLineAndNoJavaObject() throws IOException {
    project.write("m.xmi", "<Shop xmlns='urn:shop'>\n<items name='a' like='/'/></Shop>");
    project.expect(
        1, CHECK, "m.xmi:2:", "'like' of Item //@items.0 cannot hold an object of class Shop");

    project.write("m.ecore", ecore("p", "<class name='A' eSuperTypes='#/'/>"));
    project.replace("tract.yaml", "shop.emf", "m.ecore");
    project.expect(2, CHECK, "m.ecore:3", "eSuperTypes");
    assertThat(project.said()).doesNotContainPattern("\\w@\\p{XDigit}{4}");
  }

  @Test
  void checkLeadsWithItsVerdictAndSumsUpWhatIsOutOfScope() throws IOException {
    project.write(
        "m.xmi",
        IntStream.range(0, 300)
            .mapToObj(i -> "<items name='n" + i + "'/>")
            .collect(Collectors.joining("", "<Shop xmlns='urn:shop'>", "</Shop>")));
    project.expect(0, CHECK, "'n0' is not among the values, and 299 more");
    assertThat(project.said()).startsWith("Passed: ").hasLineCount(5);
  }

  @Test
  void anExplanationQuotesTheExpressionWholeAndCallsSelfSelf() throws IOException {
    String title = "a  b -- " + "c".repeat(400);
    project.write(
        "rules.ocl",
        "context Item inv gone: sold inv titled: name = -- as printed\n '" + title + "'");
    project.write("m.xmi", "<Shop xmlns='urn:shop'><items name='a'/></Shop>");
    project.expect(1, CHECK, "self = Item //@items.0", "name = '" + title + "' is false");
    assertThat(project.said()).doesNotContain("sold = Item");
  }
}
