package org.tracts.notation;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.model.Metamodel;
import org.tracts.tract.Tract;

final class UseTest {
  private Texts texts;

  @BeforeEach
  void prepare(@TempDir Path folder) {
    texts = new Texts(folder);
  }

  @Test
  void classesAndAssociationsBecomeEcore() {
    String text =
        """
        @Doc(by="me") model M -- Zoë
        enum Coat { fur, bare };
        abstract class Named attributes role : String; class : Real end
        class Aged attributes age : Integer derived : Boolean init : Set(Real) end
        class Pet < Named, Aged
        attributes
          @Unit(a="b") coat : Coat
          tricks : Sequence(String) marks : Bag(Integer) toys : Set(Toy) best : Toy
          old : Boolean derived: age > 9
        end
        composition Has between Pet[0..1] Toy[1..*] role own ordered end
        association Likes between Pet[*] role fans; Pet[0..2] role idols end
        class Toy end
        """;
    Metamodel pets = Texts.load(texts.write("m.USE", text.getBytes(StandardCharsets.ISO_8859_1)));
    assertThat(Texts.features(pets, "Pet"))
        .containsExactly(
            "coat: Coat 0..1",
            "tricks: EString 0..-1 ordered repeats",
            "marks: EIntegerObject 0..-1 repeats",
            "toys: Toy 0..-1",
            "best: Toy 0..1",
            "old: EBooleanObject 0..1 derived",
            "own: Toy 1..-1 ordered contains #pet",
            "fans: Pet 0..-1 #idols",
            "idols: Pet 0..2 #fans");
    assertThat(Texts.features(pets, "Toy")).containsExactly("pet: Pet 0..1 #own");
    assertThat(Texts.type(pets, "Pet").getEAllAttributes())
        .allMatch(attribute -> attribute.getDefaultValue() == null)
        .hasSize(9);
    assertThat(pets.concreteClasses()).hasSize(3);
  }

  @Test
  void oclIsReadWhereverItStands() {
    Tract tract =
        texts.use(
            """
            model M
            enum Coat { fur, bare }
            abstract class Pet
            attributes
              coat : Coat
              age : Integer init = 1
              twice : Integer derive = let a : Integer = age in a * 2
              pair : Tuple(a : Integer, b : Coat) derive = Tuple{a = age, b = coat}
            operations
              legs() : Integer
              sum(some : Collection(Integer)) : Integer = some->sum()
              grow(by : Integer) begin
                for i in Set{1} do if by > 0 then self.age := if true then 1 else 2 endif end end
              end pre: by > 0
            constraints
              inv young: twice < 20 /* inv no: false */
              @A(b="c") inv: pair.a <> 3
              existential inv someFur: coat = #fur
            end
            class Hen < Pet operations legs() : Integer = 2 end
            constraints
            context Hen
            context Pet::grow(by : Integer) post: age = age@pre + by
            context p : Pet @A(b="c") inv legs: p.sum(Set{p.legs(), p.age}) <> 7
            class Cat < Pet operations legs() : Integer = 4
            statemachines psm Life states a:initial b [age > 0] transitions a -> b { create } end
            end
            signal Feed attributes grams : Integer end
            constraints context Cat inv coated: coat.isDefined
            """);
    String fur = "<m:Hen age='1' coat='fur'/>";
    assertThat(texts.broken(tract, fur + "<m:Cat age='5' coat='bare'/>")).isEmpty();
    assertThat(texts.broken(tract, fur + "<m:Hen age='10'/>")).containsExactly("young");
    assertThat(texts.broken(tract, fur + "<m:Hen age='3'/>")).containsExactly("Pet::inv");
    assertThat(texts.broken(tract, fur + "<m:Hen age='5'/>")).containsExactly("legs");
    assertThat(texts.broken(tract, "<m:Cat age='1'/>")).containsOnly("someFur", "coated");
    assertThat(String.join("\n", tract.notes()))
        .contains(
            "m.use:6:17: 'init'",
            "m.use:12:22: 'statements of Pet::grow'",
            "m.use:14:7: 'pre'",
            "m.use:23:33: 'post'",
            "m.use:26:15: 'state machine Life'",
            "m.use:28:1: 'signal Feed'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          constraints inv: '😀' = /* c */ nme end
          constraints existential inv: '' = nme end
          attributes b : String derive: nme constraints inv: b = '' end
          operations f() : String = nme constraints inv: f() = '' end
          operations f(a : OclAny) : String = nme constraints inv: f(1) = '' end
          end constraints context A inv: true context A inv: '' = nme
          """)
  void anErrorInOclHasItsPlace(String rest) {
    assertThat(texts.errors(() -> texts.use("model M\r\nclass A -- nme\r\n" + rest)).get(0))
        .startsWith("m.use:3:" + (rest.indexOf("nme") + 1) + ": ");
  }

  @Test
  void allThatEcoreCannotHoldIsRefusedAtOnce() {
    assertThat(
            texts.errors(
                "m.use",
                """
                model M
                dataType Day operations Day(n : Integer) end
                class A attributes day : Day grid : Set(Set(Real)) b : Strng end
                class B attributes a : Integer end
                association Q between A[1] qualifier (n : Integer) B[*] role bs end
                association R between A[1] role x B[*] role y subsets z end
                associationclass L between A[*] role p union B[*] role q end
                association S between B[*] B[*] end
                """))
        .containsExactly(
            "m.use:2:1: Ecore cannot hold the dataType Day, whose values have parts; make it a class",
            "m.use:3:37: Ecore cannot hold the attribute A.grid, of type Set(Set(Real))",
            "m.use:3:56: unknown type 'Strng'; did you mean 'String'?",
            "m.use:5:23: Ecore cannot hold two attributes or roles 'a' in B; the other is on line 4",
            "m.use:5:28: Ecore cannot hold 'qualifier' on the end a of Q; make the qualifier an attribute of a class between the ends",
            "m.use:6:47: 'subsets z' finds no such end of a plain binary association from A to B, or their superclasses",
            "m.use:7:40: Ecore cannot hold 'union' on the end p of L, since each of its links is an object",
            "m.use:8:13: S has two ends of one name; name them with 'role'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          class A end                              | 1:1: expected
          !new A('a')                              | 1:1: these are commands that build objects
          import A from "a.use" model M            | 1:1: 'import' is not read
          model M class A end /* class B end       | 1:21: this comment is never closed
          model M class A constraints inv: ('a)    | 1:35: this quote is never closed
          model M class A attributes a String end  | 1:30: expected ':', but found 'String'
          model M class A constraints inv: (1 end  | 1:37: expected ')', but found 'end'
          model M class A operations f() = 1 end   | 1:28: the query f needs the type of its result
          model M class A end enum A { a }         | 1:26: there is a type 'A' already
          """)
  void aBrokenFileHasItsPlace(String text, String error) {
    assertThat(texts.errors("m.use", text)).singleElement().asString().startsWith("m.use:" + error);
  }

  @ParameterizedTest
  @CsvSource({"constraints inv: , (", "attributes a : , Set(", "operations f() , begin "})
  void nestingIsLimited(String start, String level) {
    assertThat(
            texts.errors("m.use", "model M class A " + start + (" " + level).repeat(20_000)).get(0))
        .endsWith("past the limit of 200 levels of nesting");
  }
}
