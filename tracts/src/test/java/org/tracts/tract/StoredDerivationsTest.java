package org.tracts.tract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.io.ModelFiles;
import org.tracts.judge.Derivations;
import org.tracts.judge.Judge;
import org.tracts.judge.Judgement;
import org.tracts.judge.StoredValues;
import org.tracts.judge.Violation;
import org.tracts.model.Model;

/** The derivation of a feature that files hold. */
class StoredDerivationsTest {
  private static final String METAMODEL =
      """
      @namespace(uri="bill", prefix="bill")
      package bill;
      class Bill {
        attr int net; attr int gross; attr float rate; derived attr int twice; attr int code;
        val Bill[*] parts; ref Bill[*] free; ref Bill head; attr int[*] nets;
        derived transient volatile attr int rank;
      }
      class Refund extends Bill {}
      """;

  @TempDir Path folder;

  private Tract tract(String ocl) {
    Books files = new Books(folder);
    files.write("bill.emf", METAMODEL);
    files.write("bill.ocl", ocl);
    String side = "{metamodel: bill.emf, invariants: bill.ocl}";
    return TractReader.read(files.write("tract.yaml", "source: " + side + "\ntarget: " + side));
  }

  private static Model model(Tract tract, String type, String content) {
    String xmi = "<b:" + type + " xmlns:b='bill' " + content + "</b:" + type + ">";
    return ModelFiles.read(
        tract.source().metamodel(), Path.of("m.xmi"), xmi.getBytes(StandardCharsets.UTF_8));
  }

  private static EStructuralFeature feature(Tract tract, String name) {
    return Books.type(tract, "Bill").getEStructuralFeature(name);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '"',
      textBlock =
          """
          gross derive: net + 2 # net='10' gross='12'> # true # true
          gross derive: net + 2 # net='10' gross='99'> # false # false
          gross derive: net + 2 # net='10' gross='0'> # false # false
          gross derive: net + 2 # net='10'> # true # false
          gross derive: net + 2 # net='-2'> # true # true
          gross derive: net + 2 # net='2147483647' gross='-2147483647'> # false # false
          gross derive: 1.div(net) # gross='0'> # false # false
          rate derive: net * 0.1 # net='3' rate='0.3'> # true # true
          twice derive: net * 2 # net='3'> # true # true
          twice derive: net * 2 # net='3' twice='7'> # false # false
          free derive: parts->select(net = 0) # free='//@parts.1'><parts net='1' /><parts/> # true # true
          free derive: parts->select(net = 0) # free='//@parts.0'><parts net='1' /><parts/> # false # false
          free derive: parts # free='//@parts.1 //@parts.0'><parts/><parts/> # false # false
          free derive: parts->asSet() # free='//@parts.1 //@parts.0'><parts/><parts/> # true # true
          head derive: if parts->isEmpty() then null else parts->any(true) endif # head='//@parts.0'><parts/> # true # true
          head derive: if parts->isEmpty() then null else parts->any(true) endif # ><parts/> # false # false
          nets derive: parts.net # ><parts net='4'/><nets>4</nets> # true # true
          nets derive: parts.net # ><parts net='4'/><nets>5</nets> # false # false
          """)
  void aFileMustAgree(String derivation, String content, boolean asSource, boolean asTarget) {
    Tract tract = tract("context Bill::" + derivation);
    Judge judge = new Judge(tract);
    Model model = model(tract, "Bill", content);
    assertThat(judge.source(model).holds()).isEqualTo(asSource);
    assertThat(judge.target(model(tract, "Bill", ">"), model).holds()).isEqualTo(asTarget);
  }

  @Test
  void theMessageGivesBothValues() {
    Tract tract = tract("context Bill::gross derive: net + 2");
    Judgement judgement = new Judge(tract).source(model(tract, "Bill", "net='10' gross='99'>"));
    assertThat(judgement.violations())
        .extracting(Violation::message)
        .containsExactly("Bill.gross is 99 for Bill /, but its derivation gives 12");
  }

  @Test
  void aSubclassMayDeriveWhatItInherits() {
    Tract tract =
        tract(
            """
            context Refund::code derive: 7
            context Bill::head derive: null
            context Refund::head derive: self
            """);
    Judge judge = new Judge(tract);
    assertThat(judge.source(model(tract, "Bill", "code='1'>")).holds()).isTrue();
    assertThat(judge.source(model(tract, "Refund", "code='7' head='/'>")).holds()).isTrue();
    assertThat(judge.source(model(tract, "Refund", "code='1'>")).violations())
        .extracting(Violation::name)
        .containsExactly("src::Refund.code", "src::Refund.head");
  }

  @Test
  void aDerivationThatCannotBeComputedIsRefused() {
    assertThatThrownBy(() -> tract("context Bill::gross derive: rank"))
        .hasMessageContaining("bill.ocl:1:29: no model file holds Bill.rank");
  }

  @Test
  void anUpdateStoresTheValue() {
    Tract tract = tract("context Bill::gross derive: net + 2 + parts.gross->sum()");
    Model model = model(tract, "Bill", "net='10' gross='99'><parts net='1'/>");
    StoredValues.update(tract.definitions(), model.roots());
    assertThat(model.objects())
        .extracting(bill -> bill.eGet(feature(tract, "gross")))
        .containsExactly(15, 3);
  }

  @Test
  void aTransformationReadsWritesAndCopiesIt() {
    Tract tract = tract("context Bill::gross derive: net + 2");
    Derivations.install(tract);
    EObject bill = model(tract, "Bill", "net='10'>").roots().get(0);
    EStructuralFeature gross = feature(tract, "gross");
    assertThat(bill.eGet(gross)).isEqualTo(12);
    bill.eSet(gross, 99);
    assertThat(EcoreUtil.copy(bill).eGet(gross)).isEqualTo(99);
    assertThat(gross.isTransient()).isFalse();
  }

  @Test
  void aComputedFeatureFollowsAModelThatChanges() {
    Tract tract = tract("context Bill::rank derive: Bill.allInstances().net->sum()");
    Derivations.install(tract);
    List<EObject> bills = model(tract, "Bill", "net='10'><parts net='1'/>").objects();
    assertThat(bills.get(0).eGet(feature(tract, "rank"))).isEqualTo(11);
    bills.get(1).eSet(feature(tract, "net"), 5);
    assertThat(bills.get(0).eGet(feature(tract, "rank"))).isEqualTo(15);
    EcoreUtil.remove(bills.get(1));
    assertThat(bills.get(0).eGet(feature(tract, "rank"))).isEqualTo(10);
  }
}
