package org.tracts.population.generative;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.tracts.collect.Lists;
import org.tracts.scope.Range;

class TargetListTest {
  @Test
  void aLongListWithRepeatsHoldsWhatAPlainOneDoes() {
    Random random = new Random(0);
    ObjectType type = new ObjectType(0, null, Range.ANY, 1);
    List<DraftObject> objects =
        Lists.tabulate(1_500, i -> new DraftObject(type, null, null, random));
    TargetList list = new TargetList();
    List<DraftObject> plain = new ArrayList<>();

    for (int step = 0; step < 6_000; step++) {
      if (step < 2_000 || random.nextBoolean()) {
        plain.add(Lists.any(objects, random));
        list.append(plain.get(plain.size() - 1));
      } else {
        list.delete(plain.remove(random.nextInt(plain.size())));
      }
      if (step % 500 == 0) {
        Collections.shuffle(list, random);
      }
    }

    Comparator<DraftObject> bySalt = Comparator.comparingLong(object -> object.salt);
    list.sort(bySalt);
    plain.sort(bySalt);
    assertThat(list).isEqualTo(plain);
  }
}
