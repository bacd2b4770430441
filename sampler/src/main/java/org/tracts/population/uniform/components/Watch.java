package org.tracts.population.uniform.components;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.sat4j.core.VecInt;
import org.tracts.circuit.Slot;

/**
 * What the test of convergence looks at: every gate, and for gates that differ only in the objects
 * they speak of, how many are set. Swaps move values between objects quickly, so each gate alone
 * can look well mixed while the values as a whole have hardly changed; the counts show that.
 */
final class Watch {
  private final BitParallelState lanes;
  private final List<int[]> groups = new ArrayList<>();
  private final long[] bits;

  Watch(BitParallelState lanes) {
    this.lanes = lanes;
    Component component = lanes.component;
    long[] forms = new long[component.kinds.length];
    Map<Long, VecInt> alike = new LinkedHashMap<>();
    Map<EStructuralFeature, Integer> features = new HashMap<>();
    for (int node = 1; node < forms.length; node++) {
      long form = component.kinds[node];
      if (component.kinds[node] == Component.INPUT) {
        int slot = component.slotOf[node];
        Slot.Role role = component.slots.get(slot).role();
        form =
            mix(
                    role.kind().ordinal()
                        + mix(features.computeIfAbsent(role.feature(), f -> features.size())))
                + node
                - component.firstInput[slot];
      }
      for (int i = component.starts[node]; i < component.starts[node + 1]; i++) {
        form += mix(forms[component.operands[i] >> 1] + (component.operands[i] & 1));
      }
      forms[node] = mix(form);
      alike.computeIfAbsent(forms[node], f -> new VecInt(2)).push(node);
    }
    alike.values().stream()
        .filter(group -> group.size() > 1)
        .forEach(group -> groups.add(Arrays.copyOf(group.toArray(), group.size())));
    bits = new long[forms.length + groups.stream().mapToInt(Watch::digits).sum()];
  }

  int size() {
    return bits.length;
  }

  /** The gates, and then each count in binary digits. The array is reused. */
  long[] snapshot() {
    System.arraycopy(lanes.nodes, 0, bits, 0, lanes.nodes.length);
    Arrays.fill(bits, lanes.nodes.length, bits.length, 0);
    int first = lanes.nodes.length;
    for (int[] group : groups) {
      for (int node : group) {
        long carry = lanes.nodes[node];
        for (int digit = first; carry != 0; digit++) {
          bits[digit] ^= carry;
          carry &= ~bits[digit];
        }
      }
      first += digits(group);
    }
    return bits;
  }

  private static int digits(int[] group) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(group.length);
  }

  private static long mix(long value) {
    long spread = (value + 1) * 0x9E3779B97F4A7C15L;
    return (spread ^ spread >>> 31) * 0xBF58476D1CE4E5B9L;
  }
}
