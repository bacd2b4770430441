package org.tracts.notation;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.tract.Tract;

/** What an association says beyond a pair of references is still checked. */
final class UseAssociationsTest {
  private Texts texts;
  private Tract tract;

  @BeforeEach
  void prepare(@TempDir Path folder) {
    texts = new Texts(folder);
  }

  private void model(String rest) {
    tract =
        texts.use(
            "model M class A end class B attributes n : Integer end class C end"
                + " class A1 < A end class B1 < B end "
                + rest);
  }

  private void breaks(String objects, String... names) {
    assertThat(texts.broken(tract, objects)).as(objects).containsExactlyInAnyOrder(names);
  }

  @Test
  void aListOfRangesAdmitsOnlyItsNumbers() {
    model("association R between A[0..1] B[1,3..5] end association S between A[0] C[*] end");
    assertThat(
            IntStream.rangeClosed(0, 6)
                .filter(
                    size ->
                        texts
                            .broken(tract, "<m:A id='a'/>" + "<m:B a='a'/>".repeat(size))
                            .isEmpty()))
        .containsExactly(1, 3, 4, 5);
    breaks("<m:A id='a'/><m:B a='a'/><m:C a='a'/>", "S_a_multiplicity");
  }

  @Test
  void aggregationsFormNoCycleAmongThemselvesOrWithCompositions() {
    model(
        """
        aggregation Up between A1[*] role wholes A[*] role parts end
        composition In between B[0..1] C[*] end
        aggregation Back between C[*] role users B[*] role used end
        """);
    breaks("<m:A1 parts='b c'/><m:A1 id='b' parts='c'/><m:A id='c'/>");
    breaks("<m:A1 id='a' parts='a'/>", "Up_acyclic");
    breaks(
        "<m:A1 id='a' parts='b'/><m:A1 id='b' parts='c'/><m:A1 id='c' parts='a'/>", "Up_acyclic");
    breaks("<m:B id='x'><c used='y'/></m:B><m:B id='y'><c/></m:B>");
    breaks("<m:B id='x'><c used='y'/></m:B><m:B id='y'><c used='x'/></m:B>", "Back_acyclic");
  }

  @Test
  void aCycleMayPassThroughAClassWithTwoSuperclasses() {
    model("class AB < A, B end aggregation R between A[*] B[*] end");
    breaks("<m:AB b='y'/><m:AB id='y' b='z'/><m:B id='z'/>");
    breaks("<m:AB id='x' b='y'/><m:AB id='y' b='x'/>", "R_acyclic");
  }

  @Test
  void aRingOfAggregationsIsLimitedAndAChainIsNot() {
    String chain =
        IntStream.range(0, 201)
            .mapToObj(
                i ->
                    "class K%d end aggregation R%1$d between K%1$d[*] K%d[*] end "
                        .formatted(i, i + 1))
            .collect(Collectors.joining("", "model M class K201 end ", "\n"));
    assertThat(Texts.load(texts.write("m.use", chain)).embeddedOcl()).isEmpty();
    assertThat(texts.errors("m.use", chain + "composition R between K201[1] K0[*] end"))
        .singleElement()
        .asString()
        .contains("past the limit of 200 aggregations");
  }

  @Test
  void aPartHasOneWholeAlsoWhereNoContainmentSaysSo() {
    model("composition R between A[*] B[*] end composition S between C[0..1] B1[*] role held end");
    breaks("<m:A b='x'/><m:B1 id='x'/><m:C><held/></m:C>");
    breaks("<m:A b='x'/><m:A b='x'/><m:B id='x'/>", "R_oneWhole");
    breaks("<m:A b='x'/><m:C><held id='x'/></m:C>", "R_excludes_S");
  }

  @Test
  void aSubsetOfACompositionPointsAtItsParts() {
    model(
        """
        composition R between A[0..1] B[*] end
        composition S between A[0..1] role led subsets a B[0..1] role first end
        """);
    breaks("<m:A first='x'><b id='x'/><b/></m:A>");
    breaks("<m:A first='x'/><m:B id='x'/>", "S_first_subsets_b");
  }

  @Test
  void aUnionHasTheLinksOfItsSubsets() {
    model(
        """
        association U between A[0..1] union B[0..2] union end
        association R between A1[*] role ra B1[*] role r subsets b end
        association S between A[*] role sa subsets a B[*] role s end
        constraints context B inv linked: n = a->size()
        """);
    breaks("<m:A1 r='x' s='x y'/><m:B1 id='x' n='1'/><m:B id='y' n='1'/><m:B n='0'/><m:A/>");
    breaks(
        "<m:A1 r='x' s='y z'/><m:B1 id='x' n='1'/><m:B id='y' n='1'/><m:B id='z' n='1'/>",
        "U_b_multiplicity");
    breaks("<m:A1 r='x'/><m:A s='x'/><m:B1 id='x' n='1'/>", "U_a_multiplicity");
  }

  @Test
  void aRedefinedEndHasTheLinksOfTheNewOne() {
    model(
        """
        association R between A[*] B[*] end
        association S between A1[*] role sa B1[*] role s redefines b end
        """);
    breaks("<m:A1 b='x' s='x'/><m:B1 id='x'/><m:A b='y'/><m:B id='y'/>");
    breaks("<m:A1 s='x'/><m:B1 id='x'/>", "S_s_subsets_b");
    breaks("<m:A1 b='y'/><m:B id='y'/>", "S_s_redefines_b");
    breaks("<m:A b='x'/><m:B1 id='x'/>", "S_sa_redefines_a");
  }

  @Test
  void aDerivedEndGivesTheOtherAndKeepsItsMultiplicity() {
    model(
        """
        association R between A[*] B[*] end
        association Big between A[0..1] role owner B[1..*] role big derived = b->select(n > 5) end
        constraints context B inv owned: n > 5 implies owner.b->includes(self)
        """);
    breaks("<m:A b='x y'/><m:B id='x' n='6'/><m:B id='y' n='1'/>");
    breaks("<m:A b='y'/><m:B id='y' n='1'/>", "Big_big_multiplicity");
    breaks("<m:A b='x'/><m:A b='x'/><m:B id='x' n='6'/>", "Big_owner_multiplicity");
  }

  @Test
  void anAssociationClassHasOneObjectForEachLink() {
    model(
        """
        associationclass Job between A[0..1] role boss B[*] role staff attributes pay : Integer end
        associationclass Tie between C[*] role left C[*] role right end
        constraints
        context B inv paid: boss.isDefined implies job.pay = n and boss.staff->includes(self)
        context C inv even: tie [left].right->asSet() = right and not left->includes(self)
        """);
    String two = "<m:A id='a'/><m:B id='b' n='1'/><m:C id='c'/><m:C id='d'/>";
    String tie = "<m:Tie left='c' right='d'/>";
    breaks(two + "<m:Job boss='a' staff='b' pay='1'/>" + tie);
    breaks(two + "<m:Job boss='a' staff='b' pay='2'/>", "paid");
    breaks(two + "<m:Job boss='a'/>", "Job.staff");
    breaks(two + tie + tie, "Tie_distinctLinks");
    breaks(two + "<m:Tie left='c' right='c'/>", "even");
  }

  @Test
  void anEndOfATernaryAssociationCountsForEachPairOfTheOthers() {
    model(
        """
        association T between A[*] B[*] C[1] end
        constraints context A inv few: c->size() < 2
        """);
    String objects = "<m:A id='a'/><m:B id='1'/><m:B id='2'/><m:C id='c'/><m:C id='d'/>";
    String both =
        IntStream.of(1, 2)
            .mapToObj(b -> "<m:T a='a' b='" + b + "' c='c'/>")
            .collect(Collectors.joining());
    breaks(objects + both);
    breaks(objects + "<m:T a='a' b='1' c='c'/>", "T_c_multiplicity");
    breaks(objects + both + "<m:T a='a' b='1' c='d'/>", "T_c_multiplicity", "few");
  }
}
