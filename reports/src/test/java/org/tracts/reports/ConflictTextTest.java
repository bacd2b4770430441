package org.tracts.reports;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.BooleanNode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.suite.Status;
import org.tracts.suite.Stratum;

final class ConflictTextTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      s | a = true;b = false | no model has a = true and b = false
      s | a = true;named;sorted;A.x [1..2];scope.total | no model has a = true while it keeps the invariants named and sorted, the metamodel's A.x [1..2] and the bound scope.total
      s | a = true;A.id {id};scope | no model has a = true while it keeps the metamodel's A.id {id} and the scope
      s | scope.total;scope.objects.A | no model keeps the bounds scope.total and scope.objects.A
      breaks:named | named;sorted | no model breaks named while it keeps the invariant sorted
      """)
  void aConflictIsASentence(String id, String conflict, String sentence) {
    Stratum stratum =
        Stratum.planned(
            id,
            Map.of("a", BooleanNode.TRUE, "b", BooleanNode.FALSE),
            0,
            0,
            Status.INFEASIBLE,
            List.of(conflict.split(";")));

    assertThat(ConflictText.of(stratum)).isEqualTo(sentence);
  }
}
