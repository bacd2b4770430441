package org.tracts.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.io.ModelFiles;
import org.tracts.model.Conformance;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.suite.Method;
import org.tracts.testing.Drawn;
import org.tracts.testing.Sketch;
import org.tracts.tract.Tract;

/** Type arguments decide what is drawn and what conforms. */
@ParameterizedClass
@ValueSource(strings = {"generative", "uniform"})
class GenericsTest {
  private static final String STORE =
      """
      abstract class Thing {}
      interface Edible {}
      class Apple extends Thing, Edible {}
      class Stone extends Thing {}
      abstract class Box<T extends Thing> { val T[1..2] parts; ref T best; }
      abstract class Crate<U extends Thing> extends Box<U> {}
      class AppleCrate extends Crate<Apple> {}
      class StoneBox extends Box<Stone> {}
      class Basket<F extends Thing & Edible> { ref F[*] food; }
      class Store { val Box<?>[*] boxes; val Basket<?> basket; ref Box<Apple> offer; }
      """;
  private static final String CELLS =
      """
      abstract class Cell<T> { attr T[1] content; }
      class Count extends Cell<Integer> {}
      class Label extends Cell<String> {}
      class Sheet { val Cell<?>[1..4] cells; }
      """;

  @Parameter String population;

  @TempDir Path folder;

  /** Each pair of classes that a feature joins in some model. */
  private static Set<String> pairs(List<Model> models, Set<String> features) {
    Set<String> pairs = new TreeSet<>();
    for (EObject object : models.stream().flatMap(model -> model.objects().stream()).toList()) {
      for (EStructuralFeature feature : object.eClass().getEAllStructuralFeatures()) {
        for (Object value :
            features.contains(feature.getName()) ? Features.values(object, feature) : List.of()) {
          String type =
              value instanceof EObject target
                  ? target.eClass().getName()
                  : value.getClass().getSimpleName();
          pairs.add(object.eClass().getName() + "." + feature.getName() + " " + type);
        }
      }
    }
    return pairs;
  }

  @ParameterizedTest
  @CsvSource({"RANDOM", "EXHAUSTIVE"})
  void everyLinkThatTheArgumentsAllowIsMadeAndNoOther(Method method) {
    Tract tract = new Sketch(STORE, "", "scope: {total: 1..6}").in(population).read(folder);
    SamplingOptions sampling =
        SamplingOptions.of(SampleSize.of(200), 0).with(method, false, EnumerationOptions.DEFAULT);
    assertThat(pairs(Drawn.of(tract, sampling).models(), Set.of("parts", "best", "food", "offer")))
        .containsOnly(
            "AppleCrate.parts Apple",
            "AppleCrate.best Apple",
            "StoneBox.parts Stone",
            "StoneBox.best Stone",
            "Basket.food Apple",
            "Store.offer AppleCrate");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ><boxes xsi:type='m:AppleCrate'><parts xsi:type='m:Stone'/><parts xsi:type='m:Apple'/></boxes> | Box.parts
          offer='//@boxes.0'><boxes xsi:type='m:StoneBox'><parts xsi:type='m:Stone'/></boxes> | Store.offer
          ><boxes xsi:type='m:StoneBox'><parts xsi:type='m:Stone'/></boxes><basket food='//@boxes.0/@parts.0'/> | Basket.food
          """)
  void anObjectThatOnlyTheErasedTypeAllowsDoesNotConform(String rest, String place) {
    assertThat(
            faults(
                new Sketch(STORE, "", "").in(population).read(folder),
                "<m:Store %s " + rest + "</m:Store>"))
        .containsExactly(place);
  }

  private static List<String> faults(Tract tract, String xmi) {
    String namespaces = "xmlns:m='urn:m' xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'";
    byte[] bytes = xmi.formatted(namespaces).getBytes(StandardCharsets.UTF_8);
    return Conformance.check(ModelFiles.read(tract.source().metamodel(), Path.of("m.xmi"), bytes))
        .stream()
        .map(Conformance.Fault::place)
        .toList();
  }

  @Test
  void anAttributeTakesTheValuesOfItsTypeArgument() {
    Tract tract =
        new Sketch(
                CELLS, "context Count inv: content <> 7", "scope: {values: {Count.content: 7..8}}")
            .in(population)
            .read(folder);
    List<Model> models = Drawn.of(tract, 30).models();
    assertThat(pairs(models, Set.of("content")))
        .containsOnly("Count.content Integer", "Label.content String");
    assertThat(models.stream().flatMap(model -> Drawn.all(model, "Count").stream()))
        .allMatch(count -> Drawn.get(count, "content").equals(8));
    // EMF stores such a value as serialized Java: this is the string "a".
    assertThat(faults(tract, "<m:Count %s content='ACED000574000161'/>"))
        .containsExactly("Cell.content");
    assertThat(faults(tract, "<m:Label %s content='ACED000574000161'/>")).isEmpty();
  }
}
