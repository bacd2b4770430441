package org.tracts.ocl.parser;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.EParameter;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.ocl.cst.CallExpCS;
import org.eclipse.ocl.cst.DotOrArrowEnum;
import org.eclipse.ocl.cst.OperationCallExpCS;
import org.eclipse.ocl.ecore.CollectionType;
import org.eclipse.ocl.expressions.CollectionKind;
import org.eclipse.ocl.expressions.LetExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.expressions.OperationCallExp;
import org.eclipse.ocl.expressions.StringLiteralExp;
import org.eclipse.ocl.expressions.TypeExp;
import org.eclipse.ocl.expressions.Variable;
import org.eclipse.ocl.expressions.VariableExp;
import org.eclipse.ocl.types.TypeType;
import org.eclipse.ocl.types.VoidType;
import org.eclipse.ocl.util.OCLStandardLibraryUtil;
import org.eclipse.ocl.util.TypeUtil;
import org.tracts.collect.Lists;
import org.tracts.input.Spelling;
import org.tracts.model.Submodel;
import org.tracts.model.XmiLiterals;
import org.tracts.ocl.CollectionAlgebra;
import org.tracts.ocl.Connectives;
import org.tracts.ocl.Dialect;
import org.tracts.ocl.NodeAnnotations;
import org.tracts.ocl.OclTypes;
import org.tracts.ocl.OclValues;
import org.tracts.ocl.Operation;
import org.tracts.ocl.ScalarOperations;
import org.tracts.ocl.Signature;
import org.tracts.ocl.UndefinedFallback;

/** Types the calls of operations: the user's as Eclipse does, and the rest by {@link Operation}. */
record CallTyping(
    Analyzer analyzer,
    ClassLookup lookup,
    TypeLattice types,
    VariableScopes scopes,
    Dialect dialect) {
  private static final Map<String, String> REFLECTIVE =
      Map.of("oclContainer", "eContainer", "oclContents", "eContents", "oclType", "eClass");
  private static final Set<String> ABOUT_A_RUN =
      Set.of("oclIsNew", "oclIsInState", "oclInState", "useToId", "byUseId");

  OCLExpression<EClassifier> call(OperationCallExpCS syntax, String name) {
    boolean arrow = syntax.getAccessor() == DotOrArrowEnum.ARROW_LITERAL;
    OCLExpression<EClassifier> source =
        arrow ? analyzer.collection(syntax.getSource()) : analyzer.receiver(syntax);
    if (ABOUT_A_RUN.contains(name) || arrow && name.equals("shuffle")) {
      throw analyzer.errorAtName(syntax, "'" + name + "' has no value that a model decides");
    }
    List<OCLExpression<EClassifier>> arguments =
        syntax.getArguments().stream().map(analyzer::analyse).toList();
    if (source == null) {
      for (Variable<EClassifier, EParameter> implicit : scopes.implicit()) {
        Optional<OperationCallExp<EClassifier, EOperation>> found =
            find(syntax, name, scopes.use(implicit), implicit.getType(), arguments);
        if (found.isPresent()) {
          found.get().setMarkedPre(syntax.getIsMarkedPreCS() != null);
          return found.get();
        }
      }
      throw missing(syntax, name, scopes.implicit().get(0).getType(), arguments);
    }
    if (name.matches("=|<>")
        && Stream.concat(Stream.of(source), arguments.stream())
            .anyMatch(CallTyping::namesSubmodel)) {
      throw analyzer.error(
          syntax, "oclType() does not tell an object's model; write oclIsTypeOf(...)");
    }
    if (name.equals(Operation.PARSE.signature().name())) {
      requireValue(syntax, source, arguments.get(0));
    }
    boolean collects =
        syntax.getAccessor() == DotOrArrowEnum.DOT_LITERAL
            && source.getType() instanceof CollectionType
            && !(name.equals("oclIsInvalid") && isCondition(syntax));
    EClassifier owner = collects ? OclTypes.element(source.getType()) : source.getType();
    OperationCallExp<EClassifier, EOperation> call =
        find(syntax, name, source, owner, arguments)
            .orElseThrow(() -> missing(syntax, name, owner, arguments));
    call.setMarkedPre(syntax.getIsMarkedPreCS() != null);
    return collects ? analyzer.collect(source, call, syntax) : call;
  }

  private static boolean namesSubmodel(OCLExpression<EClassifier> operand) {
    return operand instanceof TypeExp<EClassifier> named
        && named.getReferredType() instanceof EClass type
        && Submodel.of(type) != null;
  }

  private void requireValue(
      OperationCallExpCS syntax, OCLExpression<EClassifier> text, OCLExpression<EClassifier> type) {
    if (!(text instanceof StringLiteralExp<?> literal
        && type instanceof TypeExp<EClassifier> named
        && named.getReferredType() instanceof EDataType wanted
        && wanted.getEPackage() != null)) {
      throw analyzer.error(syntax, "only a value of a data type can be written as Type{'text'}");
    }
    try {
      XmiLiterals.read(wanted, literal.getStringSymbol());
    } catch (RuntimeException e) {
      throw analyzer.error(syntax, "'" + literal.getStringSymbol() + "' is no " + wanted.getName());
    }
  }

  /** Whether a Boolean is due. No element is ever invalid, so the collection is what is meant. */
  private static boolean isCondition(OperationCallExpCS syntax) {
    return !(syntax.eContainer() instanceof CallExpCS outer)
        || outer.getSimpleNameCS().getValue().matches("and|or|xor|implies|not");
  }

  private Optional<OperationCallExp<EClassifier, EOperation>> find(
      OperationCallExpCS syntax,
      String name,
      OCLExpression<EClassifier> source,
      EClassifier owner,
      List<OCLExpression<EClassifier>> arguments) {
    for (String spelling : List.of(name, REFLECTIVE.getOrDefault(name, name))) {
      Optional<EOperation> modelled = modelled(owner, spelling, arguments);
      if (modelled.isPresent()) {
        OperationCallExp<EClassifier, EOperation> call =
            lookup.getOCLFactory().createOperationCallExp();
        call.setReferredOperation(modelled.get());
        call.setType(
            types.inOcl(TypeUtil.getResultType(syntax, lookup, owner, modelled.get(), arguments)));
        call.setSource(source);
        call.getArgument().addAll(arguments);
        if (name.equals("oclContents") && !spelling.equals(name)) {
          call.setType(types.collection(CollectionKind.SET_LITERAL, EcorePackage.Literals.EOBJECT));
        } else if (modelled.get() == EcorePackage.Literals.EOBJECT___EALL_CONTENTS) {
          call.setType(
              types.collection(CollectionKind.SEQUENCE_LITERAL, EcorePackage.Literals.EOBJECT));
        }
        return Optional.of(call);
      }
    }
    List<EClassifier> given =
        Stream.concat(Stream.of(owner), arguments.stream().map(OCLExpression::getType)).toList();
    return Operation.named(name, dialect).stream()
        .filter(operation -> takes(operation, source, given, arguments))
        .findFirst()
        .map(operation -> library(operation, source, owner, arguments));
  }

  /** The operation that the metamodel or the user declares, which goes before the library's. */
  private Optional<EOperation> modelled(
      EClassifier owner, String name, List<OCLExpression<EClassifier>> arguments) {
    if (owner instanceof CollectionType || OclTypes.isBottom(owner)) {
      return Optional.empty();
    }
    EOperation found = lookup.lookupOperation(owner, name, arguments);
    if (found != null && isEclipses(owner, found)) {
      found =
          TypeUtil.getOperations(lookup, owner).stream()
              .filter(other -> other.getName().equals(name) && !isEclipses(owner, other))
              .filter(other -> TypeUtil.matchArgs(lookup, owner, other.getEParameters(), arguments))
              .findFirst()
              .orElse(null);
    }
    return Optional.ofNullable(found)
        .filter(
            operation ->
                !(owner instanceof TypeType) || lookup.getUMLReflection().isStatic(operation));
  }

  private boolean isEclipses(EClassifier owner, EOperation operation) {
    if (lookup.getAdditionalOperations(types.library().getOclAny()).contains(operation)) {
      return false;
    }
    return TypeUtil.isStandardLibraryFeature(lookup, owner, operation)
        || TypeUtil.isOclAnyOperation(lookup, operation)
        || operation.eResource() == types.library().getOclAny().eResource();
  }

  private boolean takes(
      Operation operation,
      OCLExpression<EClassifier> source,
      List<EClassifier> given,
      List<OCLExpression<EClassifier>> arguments) {
    List<Signature.Operand> wanted = operation.signature().operands();
    if (wanted.size() != given.size()
        || !IntStream.range(0, given.size())
            .allMatch(i -> types.isOf(wanted.get(i).sort(), given.get(i)))) {
      return false;
    }
    return switch (operation) {
      case LESS, AT_MOST, GREATER, AT_LEAST, COMPARE_TO ->
          types.isComparable(types.common(given.get(0), given.get(1)))
              || given.get(0).getInstanceClass() == given.get(1).getInstanceClass();
      // A collection does not keep the type that it was made with.
      case IS_TYPE_OF ->
          !(given.get(0) instanceof CollectionType
              && arguments.get(0) instanceof TypeExp
              && referred(arguments.get(0)) instanceof CollectionType);
      // USE opens one level, so only there does it agree with Pivot.
      case FLATTEN ->
          dialect == Dialect.PIVOT
              || !(OclTypes.element(OclTypes.element(given.get(0))) instanceof CollectionType);
      case AS_TYPE, SELECT_BY_KIND, SELECT_BY_TYPE -> arguments.get(0) instanceof TypeExp;
      case ALL_INSTANCES -> source instanceof TypeExp && isFinite(referred(source));
      default -> true;
    };
  }

  private boolean isFinite(EClassifier type) {
    return OclTypes.isClass(type)
        || type instanceof EEnum
        || OclTypes.isBoolean(type)
        || type instanceof VoidType;
  }

  private OperationCallExp<EClassifier, EOperation> library(
      Operation operation,
      OCLExpression<EClassifier> source,
      EClassifier owner,
      List<OCLExpression<EClassifier>> arguments) {
    OperationCallExp<EClassifier, EOperation> call =
        lookup.getOCLFactory().createOperationCallExp();
    call.setReferredOperation(operation.member());
    call.setOperationCode(OCLStandardLibraryUtil.getOperationCode(operation.member().getName()));
    List<OCLExpression<EClassifier>> operands = new ArrayList<>(List.of(source));
    operands.addAll(arguments);
    call.setType(result(operation, owner, operands));
    if ((operation == Operation.EQUAL || operation == Operation.NOT_EQUAL)
        && dialect == Dialect.PIVOT
        && operands.stream().allMatch(CallTyping::isBagInPivot)) {
      operands.replaceAll(this::asBag);
    }
    call.setSource(operands.get(0));
    call.getArgument().addAll(operands.subList(1, operands.size()));
    if (dialect == Dialect.USE && operation == Operation.COUNT) {
      NodeAnnotations.setFallback(call, UndefinedFallback.ZERO);
    } else if (dialect == Dialect.USE
        && (operation == Operation.INCLUDES || operation == Operation.EXCLUDES)) {
      NodeAnnotations.setFallback(call, UndefinedFallback.FALSE);
    }
    return call;
  }

  private OCLExpression<EClassifier> asBag(OCLExpression<EClassifier> operand) {
    return OclValues.kind(operand.getType()) == CollectionKind.BAG_LITERAL
        ? operand
        : library(Operation.AS_BAG, operand, operand.getType(), List.of());
  }

  /** Whether the node is a Bag, or a Sequence only because a union of sequences keeps its order. */
  private static boolean isBagInPivot(OCLExpression<EClassifier> node) {
    CollectionKind kind = OclValues.kind(node.getType());
    Operation operation = Operation.of(node);
    if (kind != CollectionKind.SEQUENCE_LITERAL || operation == Operation.AS_SEQUENCE) {
      return kind == CollectionKind.BAG_LITERAL && operation != Operation.AS_SEQUENCE;
    }
    if (node instanceof VariableExp<EClassifier, ?> use) {
      OCLExpression<EClassifier> value = use.getReferredVariable().getInitExpression();
      return value != null && isBagInPivot(value);
    }
    if (node instanceof LetExp<EClassifier, ?> let) {
      return isBagInPivot(let.getIn());
    }
    return operation == Operation.CONCATENATION
        || !"sortedBy".equals(node.getName())
            && Connectives.operands(node).stream().limit(1).anyMatch(CallTyping::isBagInPivot);
  }

  private EClassifier result(
      Operation operation, EClassifier source, List<OCLExpression<EClassifier>> operands) {
    OCLExpression<EClassifier> last = operands.get(operands.size() - 1);
    EClassifier other = operands.size() == 1 ? source : last.getType();
    return switch (operation.signature().result()) {
      case BOOLEAN -> types.library().getBoolean();
      case INTEGER -> types.library().getInteger();
      case UNLIMITED -> types.library().getUnlimitedNatural();
      case REAL -> types.library().getReal();
      case STRING -> types.library().getString();
      case STRINGS ->
          types.collection(CollectionKind.SEQUENCE_LITERAL, types.library().getString());
      case COMMON -> number(types.common(source, other));
      case SOURCE -> source;
      case ELEMENT -> OclTypes.element(source);
      case WIDER ->
          types.collection(
              OclValues.kind(source),
              types.common(
                  OclTypes.element(source),
                  operation.takesCollection(operands.size() - 1)
                      ? OclTypes.element(other)
                      : other));
      case SPECIAL -> special(operation, source, last);
    };
  }

  private EClassifier number(EClassifier type) {
    return types.conforms(type, types.library().getInteger())
        ? types.library().getInteger()
        : types.library().getReal();
  }

  private EClassifier special(
      Operation operation, EClassifier source, OCLExpression<EClassifier> last) {
    CollectionKind kind = OclValues.kind(source);
    EClassifier element = OclTypes.element(source);
    EClassifier theirs = OclTypes.element(last.getType());
    return switch (operation) {
      case ALL_INSTANCES -> types.collection(CollectionKind.SET_LITERAL, referred(last));
      case AS_TYPE, PARSE -> referred(last);
      case OCL_AS_SET -> types.collection(CollectionKind.SET_LITERAL, source);
      case SUM -> number(element);
      case AS_SET, AS_BAG, AS_SEQUENCE, AS_ORDERED_SET ->
          types.collection(CollectionAlgebra.target(operation), element);
      case FLATTEN -> types.collection(kind, OclTypes.innermost(source));
      case SELECT_BY_KIND, SELECT_BY_TYPE -> types.collection(kind, referred(last));
      case PRODUCT -> {
        Map<String, EClassifier> parts = new LinkedHashMap<>();
        parts.put("first", element);
        parts.put("second", theirs);
        yield types.collection(CollectionKind.SET_LITERAL, types.tuple(parts));
      }
      default -> {
        CollectionKind their = OclValues.kind(last.getType());
        yield types.collection(
            kind == null || their == null ? null : CollectionAlgebra.kind(operation, kind, their),
            operation == Operation.INTERSECTION ? element : types.common(element, theirs));
      }
    };
  }

  private EClassifier referred(OCLExpression<EClassifier> type) {
    return types.inOcl(((TypeExp<EClassifier>) type).getReferredType());
  }

  private RuntimeException missing(
      OperationCallExpCS syntax,
      String name,
      EClassifier owner,
      List<OCLExpression<EClassifier>> arguments) {
    List<Operation> known = Operation.named(name, dialect);
    String hint = known.isEmpty() ? Spelling.hint(name, ScalarOperations.NAMES) : "";
    if (known.contains(Operation.GREATEST) || known.contains(Operation.LEAST)) {
      hint = types.isOf(Signature.Sort.STRING, OclTypes.element(owner)) ? "; use sortedBy" : "";
    } else if (known.contains(Operation.FLATTEN)
        && owner instanceof CollectionType
        && arguments.isEmpty()) {
      hint = "; USE's 'flatten' of more than two levels is not supported";
    } else if ((known.stream().anyMatch(Operation::isOnCollections)
            || Operation.ITERATORS.contains(name))
        && !(owner instanceof CollectionType && syntax.getSource() != null)) {
      hint = "; an operation on a collection follows ->";
    }
    String given = String.join(", ", Lists.map(arguments, one -> one.getType().getName()));
    return analyzer.errorAtName(
        syntax,
        "Cannot find operation (%s(%s)) for the type (%s)%s"
            .formatted(name, given, owner.getName(), hint));
  }
}
