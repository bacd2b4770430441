package org.tracts.ocl;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.ocl.expressions.CollectionKind;
import org.eclipse.ocl.expressions.OperationCallExp;
import org.tracts.model.XmiLiterals;

/**
 * What the operations on single values give, for the judge and for the encoder. An instance
 * remembers its results, and threads may share it.
 */
public final class ScalarOperations {
  /** The names of the library's operations and iterators. */
  public static final Set<String> NAMES =
      Stream.concat(
              Stream.of(Operation.values())
                  .map(operation -> operation.signature().name())
                  .filter(name -> !Operation.named(name, Dialect.PIVOT).isEmpty())
                  .filter(name -> name.matches("\\w+")),
              Operation.ITERATORS.stream())
          .collect(Collectors.toUnmodifiableSet());

  private record Application(
      OperationCallExp<EClassifier, EOperation> call, List<Object> operands) {}

  private static final int MAX_CACHED = 200_000;

  private final Map<Application, Optional<Object>> results = new ConcurrentHashMap<>();

  /** What the call gives if its source and arguments have these values. */
  public Object apply(OperationCallExp<EClassifier, EOperation> call, List<Object> operands) {
    if (results.size() > MAX_CACHED) {
      results.clear();
    }
    return results
        .computeIfAbsent(
            new Application(call, operands),
            key -> Optional.ofNullable(compute(Operation.of(call), call, operands)))
        .orElse(null);
  }

  /** Whether an operand is undefined in a way that makes the result invalid. */
  public static boolean makesInvalid(Operation operation, List<Object> operands) {
    for (int i = 0; i < operands.size(); i++) {
      Object operand = operands.get(i);
      if (operand == OclValues.INVALID && !operation.takesInvalid()
          || operand == null && !operation.takesNull(i)) {
        return true;
      }
    }
    return false;
  }

  public static Object compute(
      Operation operation, OperationCallExp<EClassifier, EOperation> call, List<Object> operands) {
    if (makesInvalid(operation, operands)) {
      return OclValues.INVALID;
    }
    Object source = operands.get(0);
    Object last = operands.get(operands.size() - 1);
    return switch (operation) {
      case EQUAL -> OclValues.equal(source, last);
      case NOT_EQUAL -> !OclValues.equal(source, last);
      case IS_UNDEFINED -> OclValues.isUndefined(source);
      case IS_DEFINED -> !OclValues.isUndefined(source);
      case IS_INVALID -> source == OclValues.INVALID;
      case IS_KIND_OF -> TypeTests.isKindOf(source, (EClassifier) last);
      case IS_TYPE_OF -> TypeTests.isTypeOf(source, (EClassifier) last);
      case AS_TYPE ->
          source == null || TypeTests.isKindOf(source, (EClassifier) last)
              ? source
              : OclValues.INVALID;
      case OCL_AS_SET ->
          OclValues.collection(CollectionKind.SET_LITERAL, Stream.ofNullable(source).toList());
      case PARSE -> OclValues.of(XmiLiterals.read((EDataType) last, (String) source));
      case TO_STRING, USE_TO_STRING -> StringCalls.text(call, source);
      case AND -> Connectives.kleene(false, source, last);
      case OR -> Connectives.kleene(true, source, last);
      case IMPLIES -> Connectives.kleene(true, Connectives.not(source), last);
      case NOT -> Connectives.not(source);
      case XOR -> source == null || last == null ? null : !source.equals(last);
      case LESS, AT_MOST, GREATER, AT_LEAST, COMPARE_TO -> compare(operation, source, last);
      default ->
          source instanceof String
              ? StringCalls.apply(call, operands)
              : OclNumbers.apply(operation, operands, NodeAnnotations.isDecimal(call));
    };
  }

  private static Object compare(Operation operation, Object one, Object other) {
    if (OclNumbers.isNaN(one) || OclNumbers.isNaN(other)) {
      return operation == Operation.COMPARE_TO ? OclValues.INVALID : false;
    }
    int order = OclValues.compare(one, other);
    return switch (operation) {
      case LESS -> order < 0;
      case AT_MOST -> order <= 0;
      case GREATER -> order > 0;
      case AT_LEAST -> order >= 0;
      default -> order;
    };
  }

  /** What {@code allInstances} gives whatever the model; empty for a class. */
  public static Optional<List<?>> literals(EClassifier type) {
    if (type instanceof EEnum kind) {
      return Optional.of(kind.getELiterals());
    }
    if (OclTypes.isBoolean(type)) {
      return Optional.of(List.of(false, true));
    }
    return OclTypes.isClass(type) ? Optional.empty() : Optional.of(Collections.singletonList(null));
  }

  /** Whether {@code selectByKind} or {@code selectByType} keeps the element. */
  public static boolean selects(Operation operation, Object element, EClassifier type) {
    return operation == Operation.SELECT_BY_TYPE
        ? TypeTests.isTypeOf(element, type)
        : element != null && TypeTests.isKindOf(element, type);
  }
}
