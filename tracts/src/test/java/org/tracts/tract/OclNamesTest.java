package org.tracts.tract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.io.ModelFiles;
import org.tracts.judge.Judge;
import org.tracts.judge.Violation;
import org.tracts.model.Model;
import org.tracts.ocl.Expression;

/** The declarations of Complete OCL, and what a name means where several things have it. */
class OclNamesTest {
  private static final String ROLE =
      "@\"http://schema.omg.org/spec/MOF/2.0/emof.xml#Property.oppositeRoleName\"";
  private static final String METAMODEL =
      """
      @namespace(uri="net", prefix="net")
      package net;
      class Net { val Place[*] places; val Step[*] steps; val Gauge Gauge; }
      class Gauge { attr int reading; }
      class Place { attr int context; derived transient volatile attr int load; }
      class Step {
        %1$s(body="consumers", upper="-1") ref Place[*] pre;
        %1$s(body="producer") ref Place[*] post;
        ref Gauge watches;
        ref Step next;
        ref Step last;
      }
      package shop { class Item {} }
      package menu {
        @"http://www.eclipse.org/emf/2002/Ecore/OCL/Pivot"(own="Item.allInstances()->isUnique(pos)")
        class Item { attr int pos; }
      }
      """
          .formatted(ROLE);
  private static final String MODEL =
      """
      <net:Net xmlns:net="net"><places/><places/><places/><Gauge reading="7"/>
        <steps pre="//@places.0" post="//@places.1 //@places.2" watches="//@Gauge"/>
        <steps pre="//@places.0" post="//@places.2"/>
      </net:Net>""";

  @TempDir Path folder;

  private List<Violation> violations(String ocl) {
    Books files = new Books(folder);
    files.write("library.emf", METAMODEL);
    Tract tract = files.withRules(ocl);
    Model model =
        ModelFiles.read(
            tract.source().metamodel(), Path.of("m.xmi"), MODEL.getBytes(StandardCharsets.UTF_8));
    return new Judge(tract).source(model).violations();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      textBlock =
          """
          context Net => Gauge.reading = 7
          context Net => Gauge.oclIsTypeOf(Gauge) and Gauge.allInstances()->one(g : Gauge | g = Gauge)
          context Step => Net.Gauge.reading = 7 and self.Net = oclContainer() and oclContainer().oclIsKindOf(Net)
          context Gauge => self.Step->size() = 1 and Step = Step->asBag() and Step.pre->notEmpty()
          context Net => places->at(1).consumers = steps->asSet() and places->at(2).consumers->isEmpty()
          context Net => places->at(1).producer = null and places->at(2).producer = steps->first()
          context Net => places->at(3).producer.oclIsInvalid()
          context n : Net => n.places->size() = 3 and places = self.places
          context Net => oclType() = oclType() and Gauge <> null and steps->forAll(watches = Net.Gauge or watches = null)
          import Place : 'net' context Place::load derive: 4 context Place::Net => places->forAll(load = 4)
          context OclAny def: rank() : Integer = 0 context Gauge def: rank() : Integer = 1 context Net => let one : ocl::OclElement = Gauge in one.rank() = 1 and rank() = 0
          context n Net => n.places->size() = 3
          import m : 'net' package net context n : m::Net => n.places->size() = 3
          package net => menu::Item.allInstances()->isEmpty()
          package net::menu context Item def: twice = 2 * pos context Net => Item.allInstances()->forAll(twice > pos)
          context Place static def: limit : Integer = 3 context Net => Place::limit = 3 and net::Place.limit = places->first().limit
          context Place static def: all = Place.allInstances() static def: over(n : Integer) : Boolean = n = 0 or all->size() >= n and over(n - 1) context Net => Place::over(3) and not Place.over(4)
          context Place::load : Integer init: 2 context Place => load = 2
          context Place::load : Integer init: 2 derive: 3 context Place => load = 3
          context Net def: a = b + 1 def: b = 1 def: c() : = a => c() = 2
          context Net::fire(Step, Integer) : pre: true post: self^fired() context Net => true
          context ocl::OclElement def: one : Integer = 1 context Net => self.one = 1
          """)
  void holds(String before, String claim) {
    assertThat(violations(before + " inv yes: " + claim + " inv no: not (" + claim + ")"))
        .singleElement()
        .extracting(Violation::message)
        .asString()
        .startsWith("no is false");
  }

  @Test
  void aStaticHelperOfTheTargetReadsTheTarget() {
    Books books = new Books(folder);
    books.write("shop.emf", "@namespace(uri=\"shop\", prefix=\"s\") package shop; class Till {}");
    books.write(
        "promises.ocl", "context Till static def: count : Integer = Till.allInstances()->size()");
    books.write("both.ocl", "context Book inv one: Till::count = 1 inv none: Till::count = 0");
    Tract tract =
        books.with(
            "target: {metamodel: shop.emf, constraints: promises.ocl}\nsource-target: both.ocl");
    Model target =
        new Model(
            List.of(EcoreUtil.create(tract.target().orElseThrow().metamodel().classes().get(0))));
    assertThat(
            new Judge(tract).target(Books.model(tract.source().metamodel()), target).violations())
        .extracting(Violation::name)
        .containsExactly("none");
  }

  @Test
  void aStaticCallIsQuotedAsItIsWritten() {
    Tract tract =
        new Books(folder)
            .withRules(
                "context Book static def: n : Integer = 3 inv: pages < Book::n - 2 and true");
    Expression body = tract.source().all().get(0).body();
    assertThat(Expression.nodes(body.tree())).map(body::quote).contains("Book::n", "Book::n - 2");
  }

  @Test
  void aPackageMayHoldOneOfItsOwnName() {
    Books books = new Books(folder);
    books.write(
        "library.emf",
        "package p; class A { attr int outer; } package p { class A { attr int inner; } }");
    Tract tract =
        books.withRules(
            "package p context A inv: outer = 1 endpackage context p::p::A inv: inner = 1");
    assertThat(tract.source().all())
        .extracting(one -> one.context().getEStructuralFeatures().get(0).getName())
        .containsExactly("outer", "inner");
  }

  @Test
  void aBodyMayStateItsResultBesideAFeatureOfThatName() {
    Books books = new Books(folder);
    books.write(
        "library.emf",
        "package p; class A { attr int result; op int twice(); op boolean zero(); }");
    Tract tract =
        books.withRules(
            "context A::twice() body: result = 2 * 3 context A::zero() body: result = 0 context A inv: twice() = 6 and zero()");
    assertThat(
            new Judge(tract)
                .source(new Model(List.of(EcoreUtil.create(Books.type(tract, "A")))))
                .holds())
        .isTrue();
  }

  @Test
  void aFeatureNamedAsAKeywordMayStandAnywhere() {
    assertThat(
            violations(
                """
                context Step
                inv a: pre = post
                inv: post = pre
                inv b: pre->iterate(p; init : Integer = 0 | init + 1) = 0 or post = pre
                def: body : Boolean = pre = post
                inv c: body
                context Place inv d: 1 = context
                inv e: context div 2 = 1 + self.context
                context Net inv f: false
                """))
        .extracting(Violation::name)
        .containsExactly("a", "Step::inv", "b", "c", "d", "e", "f");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Tuple{status = reading < %d, message = 'at ' + reading.toString()}",
        "Tuple{message : String = 'at ' + reading.toString(), status : Boolean = reading < %d, severity = -1}.status",
        "let r = reading in Tuple{status = r < %d, message = 'at ' + r.toString()}",
        "let r = reading in Tuple{status = r < %d, message = 'at ' + r.toString()}.status"
      })
  void aTupleGivesTheStatusAndTheMessage(String tuple) {
    for (String context : List.of("context Gauge inv calm: ", "context g : Gauge inv calm: ")) {
      assertThat(violations(context + tuple.formatted(8))).isEmpty();
      assertThat(violations(context + tuple.formatted(7)))
          .extracting(Violation::message)
          .containsExactly("calm is false for Gauge //@Gauge: at 7");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      textBlock =
          """
          context Step inv: self.Step->isEmpty() => 1:24: 'Step' could be the opposite of Step.next or Step.last
          context Net inv: Item.allInstances()->isEmpty() => 'Item' is ambiguous; write shop::Item or menu::Item
          context Net inv: Tuple{ok = true} => which has no 'status'
          context Net static def: n : Integer = self.places->size() inv: Net::n > 0 => it has no 'self'
          context (T) Net inv: true => a context cannot have type parameters
          """)
  void refuses(String ocl, String message) {
    assertThatThrownBy(() -> violations(ocl)).hasMessageContaining(message);
  }
}
