package org.tracts.ocl;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.EParameter;
import org.eclipse.ocl.ecore.EcoreFactory;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.expressions.OperationCallExp;
import org.eclipse.ocl.expressions.TypeExp;
import org.eclipse.ocl.expressions.Variable;
import org.eclipse.ocl.expressions.VariableExp;
import org.eclipse.ocl.types.PrimitiveType;

/** The judge's standard library, applied to values that are known. Threads may share one. */
public final class Operations {
  /** The names of the library's operations and iterators. */
  public static final Set<String> NAMES = names();

  private record Application(
      OperationCallExp<EClassifier, EOperation> call, List<Object> operands) {}

  private static final int MAX_CACHED = 200_000;

  private final Definitions none = new Definitions();
  private final Map<OperationCallExp<EClassifier, EOperation>, OCLExpression<EClassifier>>
      templates = new ConcurrentHashMap<>();
  private final Map<Application, Optional<Object>> results = new ConcurrentHashMap<>();

  /** What the call gives if its source and arguments have these values. */
  public Object apply(OperationCallExp<EClassifier, EOperation> call, List<Object> operands) {
    if (results.size() > MAX_CACHED) {
      results.clear();
    }
    return results
        .computeIfAbsent(
            new Application(call, operands),
            key -> {
              Evaluator evaluator = new Evaluator(none, Map.of());
              for (int i = 0; i < operands.size(); i++) {
                evaluator.bind("operand" + i, operands.get(i));
              }
              return Optional.ofNullable(
                  evaluator.value(templates.computeIfAbsent(call, Operations::template)));
            })
        .orElse(null);
  }

  /** The same call on variables. */
  private static OCLExpression<EClassifier> template(
      OperationCallExp<EClassifier, EOperation> call) {
    OperationCallExp<EClassifier, EOperation> copy =
        EcoreFactory.eINSTANCE.createOperationCallExp();
    copy.setReferredOperation(call.getReferredOperation());
    copy.setOperationCode(call.getOperationCode());
    copy.setType(call.getType());
    if (Marks.isDecimal(call)) {
      Marks.setDecimal(copy);
    }
    copy.setSource(operand(call.getSource(), 0));
    for (OCLExpression<EClassifier> argument : call.getArgument()) {
      copy.getArgument().add(operand(argument, copy.getArgument().size() + 1));
    }
    return copy;
  }

  private static OCLExpression<EClassifier> operand(
      OCLExpression<EClassifier> original, int index) {
    if (original instanceof TypeExp<EClassifier> type) {
      TypeExp<EClassifier> copy = EcoreFactory.eINSTANCE.createTypeExp();
      copy.setReferredType(type.getReferredType());
      copy.setType(type.getType());
      return copy;
    }
    Variable<EClassifier, EParameter> variable = EcoreFactory.eINSTANCE.createVariable();
    variable.setName("operand" + index);
    VariableExp<EClassifier, EParameter> use = EcoreFactory.eINSTANCE.createVariableExp();
    use.setReferredVariable(variable);
    use.setType(original.getType());
    return use;
  }

  public static boolean isInteger(EClassifier type) {
    return isPrimitive(type, "Integer");
  }

  public static boolean isBoolean(EClassifier type) {
    return isPrimitive(type, "Boolean");
  }

  static boolean isReal(EClassifier type) {
    return isPrimitive(type, "Real");
  }

  static boolean isPrimitive(EClassifier type, String name) {
    return type instanceof PrimitiveType && name.equals(type.getName());
  }

  private static Set<String> names() {
    return Set.of(
        ("abs allInstances any append asBag asOrderedSet asSequence asSet at characters closure collect"
                + " collectNested concat count div endsWith equalsIgnoreCase excludes excludesAll excluding"
                + " exists first flatten floor forAll includes includesAll including indexOf insertAt"
                + " intersection isEmpty isUnique iterate last lastIndexOf matches max min mod notEmpty"
                + " oclAsSet oclAsType oclIsInvalid oclIsKindOf oclIsTypeOf oclIsUndefined one prepend"
                + " product reject replaceAll replaceFirst round select selectByKind selectByType size"
                + " sortedBy startsWith subOrderedSet subSequence substituteAll substituteFirst substring sum"
                + " symmetricDifference toBoolean toInteger toLower toLowerCase toReal toString toUpper"
                + " toUpperCase tokenize trim union")
            .split(" "));
  }
}
