package org.tracts.encoding;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.ocl.expressions.OCLExpression;
import org.tracts.ocl.Expression;
import org.tracts.ocl.ScalarOperations;
import org.tracts.scope.Domain;
import org.tracts.scope.Range;

/** What all the encodings of one tract share, across threads. */
public final class EncodingCache {
  private final Map<Domain, List<Range>> runs = new ConcurrentHashMap<>();
  private final ScalarOperations operations = new ScalarOperations();
  private final Map<List<Domain>, Integer> prefixes = new ConcurrentHashMap<>();
  private final Map<EClass, EObject> instances = new ConcurrentHashMap<>();
  private final Map<OCLExpression<EClassifier>, List<String>> free = new ConcurrentHashMap<>();

  ScalarOperations operations() {
    return operations;
  }

  /** An object of the class, on which Eclipse OCL can answer a type test. */
  EObject instance(EClass type) {
    return instances.computeIfAbsent(type, EcoreUtil::create);
  }

  /** For how many indexes from 0 on the two domains hold the same value. */
  int commonPrefix(Domain one, Domain other) {
    // Both zeros are one value in OCL, so that two indexes may stand for it.
    if (one.indexOf(-0.0) >= 0 || one.indexOf(-0.0f) >= 0) {
      return 0;
    }
    IntPredicate agree = i -> Objects.equals(one.value(i), other.value(i));
    IntStream shared = IntStream.range(0, Math.min(one.size(), other.size())).takeWhile(agree);
    return one == other
        ? one.size()
        : prefixes.computeIfAbsent(List.of(one, other), pair -> (int) shared.count());
  }

  /** The names of the variables that an expression uses and does not declare. */
  List<String> freeVariables(OCLExpression<EClassifier> expression) {
    return free.computeIfAbsent(expression, Expression::freeVariables);
  }

  /** The stretches of indexes over which a domain of whole numbers counts up by one. */
  List<Range> runs(Domain domain) {
    return runs.computeIfAbsent(domain, EncodingCache::findRuns);
  }

  private static List<Range> findRuns(Domain domain) {
    List<Range> found = new ArrayList<>();
    for (int start = 0, end = 0; start < domain.size(); start = ++end) {
      if (domain.value(start) instanceof Number first) {
        while (end + 1 < domain.size()
            && domain.value(end + 1) instanceof Number next
            && next.longValue() > first.longValue()
            && next.longValue() - first.longValue() == end + 1 - start) {
          end++;
        }
        found.add(new Range(start, end));
      }
    }
    return found;
  }
}
