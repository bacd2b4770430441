package org.tracts.notation;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EOperation;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.model.Metamodel;

final class Km3Test {
  private static final String PARK =
      """
      -- By Zoë
      -- @nsURI urn:park
      -- @nsPrefix p
      package Park {
        abstract class Named { attribute name : String; reference "class"[0-1] : Pen oppositeOf pets; }
        class Pen {
          attribute sizes[*] : Integer;
          attribute tags[2-*] ordered unique : String;
          attribute gate[0-1] : Gate;
          reference pets[1-3] ordered container : Pet oppositeOf "class";
          operation holds(pet : Pet, coat : Coat) : Integer;
        }
        class Pet extends Named, Yard::Gate { attribute coat : Coat; }
        enumeration Coat { literal fur; literal "bare \\"skin\\""; }
        package Yard { class Gate {} }
      }
      package PrimitiveTypes { datatype String; datatype Integer; datatype  String ; }
      """;

  private Texts texts;

  @BeforeEach
  void prepare(@TempDir Path folder) {
    texts = new Texts(folder);
  }

  @Test
  void itGivesWhatTheZoosOwnStepGives() {
    Metamodel park = Texts.load(texts.write("Park.KM3", PARK));
    assertThat(park.packages())
        .extracting(pack -> pack.getNsPrefix() + " " + pack.getNsURI())
        .containsExactly("p urn:park", "Yard Yard", "PrimitiveTypes PrimitiveTypes");
    assertThat(Texts.features(park, "Pen"))
        .containsExactly(
            "sizes: Integer 0..-1 repeats",
            "tags: String 2..-1 ordered",
            "gate: Gate 0..1 contains",
            "pets: Pet 1..3 ordered contains #class");
    assertThat(Texts.features(park, "Named"))
        .containsExactly("name: String 1..1", "class: Pen 0..1 #pets");
    assertThat(park.concreteKindsOf(Texts.type(park, "Named")))
        .containsExactly(Texts.type(park, "Pet"));
    assertThat(((EEnum) park.find(List.of("Coat")).get(0)).getELiterals())
        .extracting(literal -> literal.getName() + "=" + literal.getValue())
        .containsExactly("fur=1", "bare \"skin\"=2");
    EOperation holds = Texts.type(park, "Pen").getEOperations().get(0);
    assertThat(holds.getEParameters()).hasSize(2);
    assertThat(holds.getEType().getInstanceClass()).isEqualTo(Integer.class);
    assertThat(Metamodel.position(holds)).asString().endsWith("Park.KM3:11:15");
  }

  @Test
  void onlyCommentsMayBeInAnotherEncoding() {
    byte[] latin = PARK.replace("\n", "\r\n").getBytes(StandardCharsets.ISO_8859_1);
    assertThat(Texts.load(texts.write("a.km3", latin)).roots().get(0).getNsURI())
        .isEqualTo("urn:park");
    Path named =
        texts.write(
            "b.km3", "package P { class \"Zoë\" {} }".getBytes(StandardCharsets.ISO_8859_1));
    assertThat(texts.errors(() -> Texts.load(named)))
        .containsExactly("b.km3:1:19: this is not UTF-8 text; save it as UTF-8");
  }

  @Test
  void theNearestPackageSettlesAName() {
    String two = "package A { class X {} class Y extends X {} } package B { class X {} }";
    Metamodel near = Texts.load(texts.write("a.km3", two));
    assertThat(Texts.type(near, "Y").getESuperTypes()).containsExactly(Texts.type(near, "A::X"));
    assertThat(texts.errors("a.km3", two + "\npackage C { class Z extends X {} }"))
        .containsExactly("a.km3:2:29: 'X' could be A::X of line 1 or B::X of line 1");
  }

  @Test
  void everyProblemIsListed() {
    assertThat(
            texts.errors(
                "a.km3",
                """
                package P { datatype Text;
                class A extends A { attribute a : String; }
                class B { reference b[3-2] : Text; }
                class C { reference c[0-99999999999] : C oppositeOf d; } }
                """))
        .containsExactly(
            "a.km3:2:7: class A inherits from itself",
            "a.km3:2:35: unknown type 'String'; declare it, as in 'package PrimitiveTypes { datatype String; }'",
            "a.km3:3:22: the lower bound is above the upper bound",
            "a.km3:3:30: expected a class, but Text is a data type",
            "a.km3:4:25: a bound is at most 2147483647; write * for none",
            "a.km3:4:53: unknown reference of C 'd'; did you mean 'c'?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                              | 1:1: expected 'package', but found the end of the file
          package P { datatype T }        | 1:24: expected ';', but found '}'
          package P { class { } }         | 1:19: expected a name, but found '{'
          package "😀" { class "A {} }    | 1:22: this quote is never closed
          """)
  void aSyntaxErrorHasItsPlace(String text, String error) {
    assertThat(texts.errors("a.km3", text)).containsExactly("a.km3:" + error);
  }

  @Test
  void theLimitsHold() {
    assertThat(
            Texts.load(texts.write("a.km3", "package P {".repeat(200) + "}".repeat(200)))
                .packages())
        .hasSize(200);
    assertThat(texts.errors("a.km3", "package P {\n".repeat(50_000)))
        .containsExactly("a.km3:201:1: past the limit of 200 levels of nesting");
    StringBuilder chain = new StringBuilder("package P { class C0 {}");
    for (int i = 1; i < 300; i++) {
      chain.append("\nclass C" + i + " extends C" + (i - 1) + " {}");
    }
    assertThat(texts.errors("a.km3", chain + "}"))
        .containsExactly("a.km3:202:7: past the limit of 200 levels of nesting");
    assertThat(texts.errors("a.km3", " ".repeat((4 << 20) + 1)).get(0)).contains("4,194,304 bytes");
  }

  @Test
  void anEcoreFileMayReferToIt() {
    texts.write("park.km3", PARK);
    Metamodel both =
        Texts.load(
            texts.write(
                "farm.ecore",
                """
                <ecore:EPackage xmlns:ecore="http://www.eclipse.org/emf/2002/Ecore" name="farm"
                    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
                  <eClassifiers xsi:type="ecore:EClass" name="Cow" eSuperTypes="park.km3#/0/Pet"/>
                </ecore:EPackage>
                """));
    assertThat(Texts.type(both, "Cow").getESuperTypes()).containsExactly(Texts.type(both, "Pet"));
  }
}
