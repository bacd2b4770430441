package org.tracts.ocl.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.InternalEObject;
import org.eclipse.emf.ecore.util.BasicSettingDelegate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.input.BadInputException;

/** What OCL leaves without a value is invalid, and nothing else is. */
class InvalidTest {
  private static final String ITEM =
      "<items name='tea' qty='1' serial='4294967297' sold='2020-01-01' debit='1e999999999'/><items/>";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.5 / 0.0",
        "1.mod(0)",
        "next.name.toInteger()",
        "name.at(0)",
        "name.at(serial)",
        "name.substring(1, serial)",
        "name.matches('(')",
        "name.replaceAll('t', '$2')",
        "name.replaceFirst('t', '$')",
        "Sequence{1}->at(2)",
        "Sequence{1}->at(serial)",
        "Sequence{1}->insertAt(3, 1)->size()",
        "Sequence{1, 2}->subSequence(2, 1)->size()",
        "OrderedSet{1}->subOrderedSet(1, serial)->size()",
        "parts.qty->max()",
        "shop.items.qty->sum()",
        "sold < shop.items->last().sold",
        "next.eContainer()",
        "next.oclType()"
      })
  void isInvalid(String expression) {
    assertThat(
            Shop.of(folder, "context Item inv: (" + expression + ").oclIsInvalid()", ITEM).value())
        .isEqualTo(true);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name.oclIsUndefined()",
        "name = 'a' or true",
        "let n = name in true",
        "not shop.items->exists(i | i.name.size() > 0)",
        "eContainer().eClass().getEStructuralFeature(name) = null",
        "Tuple{n = name} <> null"
      })
  void aFaultInTheProgramIsNoValue(String expression) {
    Shop shop = Shop.of(folder, "context Item inv: " + expression, ITEM);
    EStructuralFeature name = shop.model().objects().get(1).eClass().getEStructuralFeature("name");
    shop.model().objects().get(1).eUnset(name);
    ((EStructuralFeature.Internal) name)
        .setSettingDelegate(
            new BasicSettingDelegate.Stateless(name) {
              @Override
              protected Object get(InternalEObject owner, boolean resolve, boolean coreType) {
                throw new IllegalArgumentException("planted");
              }

              @Override
              protected boolean isSet(InternalEObject owner) {
                return true;
              }
            });
    assertThatThrownBy(shop::value).hasMessage("planted");
  }

  @Test
  void aRecursionGoesAsDeepAsTheModel() {
    String chain =
        IntStream.range(1, 4_500)
            .mapToObj(i -> "<items next='//@items." + i + "'/>")
            .collect(Collectors.joining("", "", "<items/>"));
    String ocl =
        "context Item inv: length = 4500 def: length : Integer = if next = null then 1 else next.length + 1 endif";
    assertThat(Shop.of(folder, ocl, chain).value()).isEqualTo(true);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      value = {"up(0) > 0 => calls deep", "debit + 1 > 0 => digits"})
  void aLimitOfOursIsAnError(String expression, String message) {
    String ocl = "context Item inv: " + expression + " def: up(n : Integer) : Integer = up(n + 1)";
    assertThatThrownBy(Shop.of(folder, ocl, ITEM)::value)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("shop.ocl:1:19")
        .hasMessageContaining(message);
  }
}
