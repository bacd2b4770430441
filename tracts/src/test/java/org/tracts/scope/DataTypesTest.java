package org.tracts.scope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import org.apache.commons.text.StringEscapeUtils;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.util.ExtendedMetaData;
import org.eclipse.emf.ecore.xml.type.XMLTypePackage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.model.Conformance;
import org.tracts.model.Model;
import org.tracts.tract.TractReader;
import org.xml.sax.SAXException;

/** The JDK's own validator of XML Schemas says whether a value is within its facets. */
final class DataTypesTest {
  private static final String READ = "context Box inv: x = x";

  @TempDir private Path folder;

  private Box box(String types, String values) {
    return Box.of(folder, types, "attr T[1] x;", READ, values);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          int;     int; minInclusive=1990, maxInclusive=2040; 51; 1990 2040; 1989
          int;     int; minExclusive=-3, maxExclusive=0; 2; -2 -1; 0
          long;    long; maxExclusive=-5000000000; 60; -5000000001; 3
          int;     int; totalDigits=2; 60; -99 99; 100
          int;     int; pattern=[1-9]\\d{5}; 60; ; 12345
          double;  double; minExclusive=0, maxInclusive=1; 60; 0.001 1.0; 0
          float;   float; minInclusive=-0.5, maxExclusive=0.5; 60; -0.5 0.499; 0.5
          decimal; java.math.BigDecimal; totalDigits=4, fractionDigits=2; 60; 99.99 9999; 1.234
          decimal; java.math.BigDecimal; pattern=\\d{3}\\.\\d0; 60; ; 1
          positiveInteger; java.math.BigInteger; maxInclusive=9; 9; 1 9; 0
          string;  java.lang.String; minLength=8, maxLength=9; 60; xxxxxxxx xxxxxxxxx; short
          string;  java.lang.String; length=2; 60; xx; a
          string;  java.lang.String; enumeration=ab cd 12, pattern=[a-z]+; 2; ab cd; ef
          string;  java.lang.String; pattern=\\i\\c*^[a-z-[aeiou]]$; 60; ; a^e$
          string;  java.lang.String; pattern=\\p{IsGreek}\\p{Lu}+ \\d{4}; 60; ; aB
          string;  java.lang.String; pattern=[a-c]+(-[a-c]+)*, minLength=30, maxLength=32; 60; ; a
          token;   java.lang.String; pattern=.+/.+, maxLength=5; 60; ; ab
          NCName;  java.lang.String; maxLength=2; 60; xx; 1a
          date; javax.xml.datatype.XMLGregorianCalendar; minInclusive=1990-01-01, maxExclusive=1991-01-01; 60; 1990-01-01 1990-12-31; 1991-01-01
          time; javax.xml.datatype.XMLGregorianCalendar; minExclusive=17:00:00; 60; 17:00:01; 09:00:00
          dateTime; javax.xml.datatype.XMLGregorianCalendar; pattern=[\\d\\-]+T[\\d:]+; 60; ; 2020-01-01T00:00:00Z
          duration; javax.xml.datatype.Duration; minInclusive=PT1S, maxInclusive=PT5M; 60; PT1S PT5M; P1D
          hexBinary;    byte[]; length=2; 60; FFFF; AB
          base64Binary; byte[]; maxLength=1; 60; /w==; AAAA
          """)
  void defaultValuesLieWithinTheFacetsAndTakeTheirEdges(
      String base, String javaClass, String facets, int least, String edges, String outside)
      throws IOException, SAXException {
    String type = Box.schemaType("T", javaClass, "baseType=xs:" + base + ", " + facets);
    Box box = box(type, "");
    assertThat(box.texts("x")).hasSizeGreaterThanOrEqualTo(least);
    assertThat(box.texts("x")).containsAll(edges == null ? List.of() : List.of(edges.split(" ")));
    validate(base, facets, box.texts("x"));
    assertReadBack(box);

    assertThatThrownBy(() -> validate(base, facets, List.of(outside)))
        .isInstanceOf(SAXException.class);
    assertThat(Conformance.check(box.read("<b:Box xmlns:b='urn:box' x='" + outside + "'/>")))
        .anyMatch(fault -> fault.message().contains("' must ") || fault.multiplicity().isPresent());
    assertThatThrownBy(() -> box(type, "Box.x: ['" + outside + "']"))
        .hasMessageContaining("tract.yaml:4")
        .hasMessageContaining("is not a value of type T, which must ");
  }

  static Stream<EDataType> builtIn() {
    return XMLTypePackage.eINSTANCE.getEClassifiers().stream()
        .filter(EDataType.class::isInstance)
        .map(EDataType.class::cast)
        // These need declarations elsewhere in a document.
        .filter(type -> !type.getName().matches("ENTIT.*|NOTATION|IDREF.*|ID|.*Base|.*Object"));
  }

  @ParameterizedTest
  @MethodSource("builtIn")
  void everyBuiltInTypeHasValuesOfItsOwn(EDataType type) throws IOException, SAXException {
    DataTypeSamples samples = DataTypeSamples.of(new Literals(type), 10);
    assertThat(samples.fresh()).hasSizeGreaterThanOrEqualTo(2);
    String name = ExtendedMetaData.INSTANCE.getName(type);
    validate(
        name.equals("anySimpleType") ? "string" : name,
        "",
        Stream.of(samples.fresh(), samples.common(), samples.edges())
            .flatMap(List::stream)
            .toList());
  }

  @Test
  void listsUnionsAndBaseTypesKeepTheFacetsOfTheirParts() throws IOException {
    String small =
        Box.schemaType("Small", "int", "baseType=xs:int, minInclusive=5, maxInclusive=7");
    Box derived = box(small + Box.schemaType("T", "int", "baseType=Small, maxExclusive=7"), "");
    assertThat(derived.texts("x")).containsExactlyInAnyOrder("5", "6");

    Box list =
        box(
            small
                + Box.schemaType("Many", "java.util.List", "itemType=Small")
                + Box.schemaType("T", "java.util.List", "baseType=Many, minLength=2, maxLength=6"),
            "");
    assertThat(list.texts("x"))
        .allMatch(text -> text.matches("[5-7]( [5-7]){1,5}"))
        .anyMatch(text -> text.length() == 11);
    assertReadBack(list);

    Box union =
        box(
            small
                + "enum Word { auto; }"
                + Box.schemaType("T", "java.lang.Object", "memberTypes=Small Word"),
            "");
    assertThat(union.texts("x")).containsExactlyInAnyOrder("5", "6", "7", "auto");
    assertReadBack(union);
  }

  @Test
  void aTypeWhoseClassIsNotAtHandHoldsTheTextOfItsBase() throws IOException {
    Box box =
        box("enum Kind { car; van; }" + Box.schemaType("T", "org.fleet.Kind", "baseType=Kind"), "");
    assertThat(box.texts("x")).containsExactly("car", "van");
    assertReadBack(box);
  }

  @Test
  void aJavaDateStaysOneWhateverItsBase() throws IOException {
    Box box = box(Box.schemaType("T", "java.util.Date", "baseType=xs:dateTime"), "");
    assertThat(box.texts("x")).hasSizeGreaterThan(60);
    assertReadBack(box);
  }

  @Test
  void aBaseTypeMayStandInAnotherFile() throws IOException {
    Files.writeString(
        folder.resolve("base.emf"),
        "@namespace(uri=\"urn:base\", prefix=\"base\") package base; "
            + Box.schemaType("Code", "java.lang.String", "baseType=xs:string, pattern=[xy]"));
    box(Box.schemaType("T", "java.lang.String", "baseType=urn:base#Code"), "");
    Path both =
        Files.writeString(folder.resolve("t.yaml"), "source: {metamodel: [box.emf, base.emf]}");
    assertThat(new Box(TractReader.read(both)).texts("x")).containsExactlyInAnyOrder("x", "y");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "byte[]",
        "char",
        "java.lang.Number",
        "java.lang.Object",
        "java.math.BigDecimal",
        "java.io.File",
        "java.nio.file.Path",
        "java.net.URI",
        "java.net.URL",
        "java.sql.Date",
        "java.sql.Time",
        "java.sql.Timestamp",
        "java.time.DayOfWeek",
        "java.time.Duration",
        "java.time.Instant",
        "java.time.LocalDate",
        "java.time.LocalDateTime",
        "java.time.LocalTime",
        "java.time.MonthDay",
        "java.time.OffsetDateTime",
        "java.time.OffsetTime",
        "java.time.Period",
        "java.time.Year",
        "java.time.YearMonth",
        "java.time.ZoneId",
        "java.time.ZoneOffset",
        "java.time.ZonedDateTime",
        "java.util.Calendar",
        "java.util.Currency",
        "java.util.Date",
        "java.util.Locale",
        "java.util.TimeZone",
        "java.util.UUID",
        "java.util.regex.Pattern",
        "org.eclipse.emf.common.util.URI"
      })
  void aValueTypeOfTheJdkIsDrawnAndReadBack(String javaClass) throws IOException {
    Box box = box("datatype T : \"" + javaClass + "\";", "");
    assertThat(box.domain("x").size()).isGreaterThanOrEqualTo(5);
    assertThat(box.tract().scope().valueless()).isEmpty();
    assertReadBack(box);
  }

  @Test
  void valuesAreComparedByTheirContent() {
    assertThatThrownBy(() -> box("datatype T : \"byte[]\";", "Box.x: [0a, 0A]"))
        .hasMessageContaining("0A is listed twice");
    Box box = box("datatype T : java.math.BigDecimal;", "Box.x: [1.5]");
    assertThat(
            ScopeCheck.breaches(
                box.tract().scope(), box.read("<b:Box xmlns:b='urn:box' x='1.50'/>")))
        .isEmpty();
  }

  @Test
  void aDefaultOfAJavaTypeIsReadAndAUniqueListGoesByContent() {
    Box box =
        Box.of(
            folder,
            "datatype Day : java.time.LocalDate;",
            "attr Day day = \"2001-02-03\"; attr ecore.EByteArray[*] keys;",
            "",
            "");
    assertThat(box.attribute("day").getDefaultValue()).hasToString("2001-02-03");
    assertThat(Conformance.check(box.read("<b:Box xmlns:b='urn:box' keys='0A 0a'/>")))
        .anyMatch(fault -> fault.message().contains("lists '0A' twice"));
  }

  @Test
  void anAttributeWithoutValuesIsNamed() {
    Box box =
        Box.of(
            folder,
            "datatype Lock : java.lang.Thread; transient datatype Handle : java.lang.String;"
                + Box.schemaType("None", "int", "baseType=xs:int, minInclusive=5, maxInclusive=4"),
            "attr Lock a; attr Handle b; attr None c; attr Lock[*] d; attr String e; attr String f;",
            "",
            "Box.e: [null]");
    assertThat(box.tract().scope().valueless()).containsExactly("Box.a", "Box.b", "Box.c", "Box.d");
  }

  private static void assertReadBack(Box box) throws IOException {
    Domain domain = box.domain("x");
    Model model = box.read(box.write("x", IntStream.range(0, domain.size()), null));
    assertThat(Conformance.check(model)).isEmpty();
    assertThat(model.roots().stream().map(root -> domain.indexOf(root.eGet(box.attribute("x")))))
        .isEqualTo(IntStream.range(0, domain.size()).boxed().toList());
  }

  static void validate(String base, String facets, List<String> texts)
      throws SAXException, IOException {
    StringBuilder schema =
        new StringBuilder(
            "<schema xmlns='http://www.w3.org/2001/XMLSchema'><element name='all'><complexType>"
                + "<sequence><element name='x' maxOccurs='unbounded'><simpleType>"
                + ("<restriction base='" + base + "'>"));
    for (String facet : facets.isEmpty() ? new String[0] : facets.split(", ")) {
      String[] parts = facet.split("=", 2);
      for (String value : parts[1].split(" ")) {
        schema.append("<" + parts[0] + " value='" + value + "'/>");
      }
    }
    schema.append(
        "</restriction></simpleType></element></sequence></complexType></element></schema>");
    StringBuilder document = new StringBuilder("<all>");
    texts.forEach(text -> document.append("<x>" + StringEscapeUtils.escapeXml10(text) + "</x>"));
    SchemaFactory.newDefaultInstance()
        .newSchema(new StreamSource(new StringReader(schema.toString())))
        .newValidator()
        .validate(new StreamSource(new StringReader(document + "</all>")));
  }
}
