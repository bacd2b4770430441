package org.tracts.ocl;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.EcoreFactory;
import org.eclipse.ocl.expressions.OCLExpression;

/**
 * The standard library: what each operation is called, what it takes and what it gives. The type
 * checker, the judge and the encoder all go by this table. A call has the first operation of its
 * dialect that takes its operands.
 */
public enum Operation {
  ALL_INSTANCES("Type.allInstances() : Special"),
  EQUAL("Any?.=(Any?) : Boolean"),
  NOT_EQUAL("Any?.<>(Any?) : Boolean"),
  IS_UNDEFINED("Any?.oclIsUndefined() : Boolean"),
  IS_DEFINED("Any?.isDefined() : Boolean"),
  IS_INVALID("Any?.oclIsInvalid() : Boolean"),
  IS_KIND_OF("Any?.oclIsKindOf(Type) : Boolean"),
  IS_TYPE_OF("Any?.oclIsTypeOf(Type) : Boolean"),
  AS_TYPE("Any?.oclAsType(Type) : Special"),
  OCL_AS_SET("Any?.oclAsSet() : Special"),
  /** A literal such as {@code ecore::EDate{'2000-01-31'}}. */
  PARSE("String.{}(Type) : Special"),
  USE_TO_STRING("Single.toString() : String", Dialect.USE),
  TO_STRING("Single?.toString() : String"),

  AND("Boolean?.and(Boolean?) : Boolean"),
  OR("Boolean?.or(Boolean?) : Boolean"),
  XOR("Boolean?.xor(Boolean?) : Boolean"),
  IMPLIES("Boolean?.implies(Boolean?) : Boolean"),
  NOT("Boolean?.not() : Boolean"),

  LESS("Comparable.<(Comparable) : Boolean"),
  AT_MOST("Comparable.<=(Comparable) : Boolean"),
  GREATER("Comparable.>(Comparable) : Boolean"),
  AT_LEAST("Comparable.>=(Comparable) : Boolean"),
  COMPARE_TO("Comparable.compareTo(Comparable) : Integer"),

  PLUS("Real.+(Real) : Common"),
  MINUS("Real.-(Real) : Common"),
  NEGATE("Real.-() : Common"),
  TIMES("Real.*(Real) : Common"),
  DIVIDE("Real./(Real) : Real"),
  DIV("Integer.div(Integer) : Integer"),
  MOD("Integer.mod(Integer) : Integer"),
  MAX("Real.max(Real) : Common"),
  MIN("Real.min(Real) : Common"),
  ABS("Real.abs() : Common"),
  FLOOR("Real.floor() : Integer"),
  ROUND("Real.round() : Integer"),
  POW("Real.pow(Real) : Real", Dialect.USE),
  SQRT("Real.sqrt() : Real", Dialect.USE),
  TO_UNLIMITED_NATURAL("Integer.toUnlimitedNatural() : Unlimited"),
  LIMITED("Unlimited.toInteger() : Integer"),

  JOIN("String.+(String) : String"),
  CONCAT("String.concat(String) : String"),
  LENGTH("String.size() : Integer"),
  CHARACTER_AT("String.at(Integer) : String"),
  CHARACTERS("String.characters() : Strings"),
  USE_SUBSTRING("String.substring(Integer, Integer) : String", Dialect.USE),
  SUBSTRING("String.substring(Integer, Integer) : String"),
  STARTS_WITH("String.startsWith(String) : Boolean"),
  ENDS_WITH("String.endsWith(String) : Boolean"),
  EQUALS_IGNORE_CASE("String.equalsIgnoreCase(String) : Boolean"),
  USE_FIND("String.indexOf(String) : Integer", Dialect.USE),
  FIND("String.indexOf(String) : Integer"),
  FIND_LAST("String.lastIndexOf(String) : Integer"),
  MATCHES("String.matches(String) : Boolean"),
  REPLACE_ALL("String.replaceAll(String, String) : String"),
  REPLACE_FIRST("String.replaceFirst(String, String) : String"),
  SUBSTITUTE_ALL("String.substituteAll(String, String) : String"),
  SUBSTITUTE_FIRST("String.substituteFirst(String, String) : String"),
  USE_TO_BOOLEAN("String.toBoolean() : Boolean", Dialect.USE),
  TO_BOOLEAN("String.toBoolean() : Boolean"),
  USE_TO_INTEGER("String.toInteger() : Integer", Dialect.USE),
  TO_INTEGER("String.toInteger() : Integer"),
  TO_REAL("String.toReal() : Real"),
  TO_LOWER("String.toLowerCase() : String"),
  TO_UPPER("String.toUpperCase() : String"),
  TRIM("String.trim() : String"),
  TOKENIZE("String.tokenize() : Strings"),
  TOKENIZE_AT("String.tokenize(String) : Strings"),
  TOKENIZE_KEEPING("String.tokenize(String, Boolean) : Strings"),
  SPLIT("String.split(String) : Strings", Dialect.USE),

  SIZE("Collection.size() : Integer"),
  IS_EMPTY("Collection.isEmpty() : Boolean"),
  NOT_EMPTY("Collection.notEmpty() : Boolean"),
  COUNT("Collection.count(Any?) : Integer"),
  INCLUDES("Collection.includes(Any?) : Boolean"),
  EXCLUDES("Collection.excludes(Any?) : Boolean"),
  INCLUDES_ALL("Collection.includesAll(Collection) : Boolean"),
  EXCLUDES_ALL("Collection.excludesAll(Collection) : Boolean"),
  SUM("Numbers.sum() : Special"),
  USE_GREATEST("Ranked.max() : Element", Dialect.USE),
  USE_LEAST("Ranked.min() : Element", Dialect.USE),
  GREATEST("Ranked.max() : Element"),
  LEAST("Ranked.min() : Element"),
  SINGLE("Collection.single() : Element", Dialect.USE),
  AS_SET("Collection.asSet() : Special"),
  AS_BAG("Collection.asBag() : Special"),
  AS_SEQUENCE("Collection.asSequence() : Special"),
  AS_ORDERED_SET("Collection.asOrderedSet() : Special"),
  FLATTEN("Collection.flatten() : Special"),
  PRODUCT("Collection.product(Collection) : Special"),
  SELECT_BY_KIND("Collection.selectByKind(Type) : Special"),
  SELECT_BY_TYPE("Collection.selectByType(Type) : Special"),
  INCLUDING("Collection.including(Any?) : Wider"),
  INCLUDING_ALL("Collection.includingAll(Collection) : Wider"),
  EXCLUDING("Collection.excluding(Any?) : Source"),
  EXCLUDING_ALL("Collection.excludingAll(Collection) : Source"),
  DIFFERENCE("Unique.-(Collection) : Source"),
  SYMMETRIC_DIFFERENCE("Unique.symmetricDifference(Unique) : Special"),
  /** Pivot calls this a Bag, whose order is open; the type checker lets it equal one. */
  CONCATENATION("Sequence.union(Sequence) : Wider"),
  USE_UNION("OrderedSet.union(OrderedSet) : Wider", Dialect.USE),
  UNION("Collection.union(Collection) : Special"),
  INTERSECTION("Collection.intersection(Collection) : Special"),
  USE_APPEND("Ordered.append(Any?) : Wider", Dialect.USE),
  USE_PREPEND("Ordered.prepend(Any?) : Wider", Dialect.USE),
  APPEND("Ordered.append(Any?) : Wider"),
  APPEND_ALL("Ordered.appendAll(Ordered) : Wider"),
  PREPEND("Ordered.prepend(Any?) : Wider"),
  PREPEND_ALL("Ordered.prependAll(Ordered) : Wider"),
  USE_INSERT_AT("Ordered.insertAt(Integer, Any) : Wider", Dialect.USE),
  INSERT_AT("Ordered.insertAt(Integer, Any?) : Wider"),
  AT("Ordered.at(Integer) : Element"),
  FIRST("Ordered.first() : Element"),
  LAST("Ordered.last() : Element"),
  INDEX_OF("Ordered.indexOf(Any?) : Integer"),
  REVERSE("Ordered.reverse() : Source"),
  SUB_SEQUENCE("Sequence.subSequence(Integer, Integer) : Source"),
  SUB_ORDERED_SET("OrderedSet.subOrderedSet(Integer, Integer) : Source");

  public static final Set<String> ITERATORS =
      Set.of(
          "any",
          "closure",
          "collect",
          "collectNested",
          "exists",
          "forAll",
          "isUnique",
          "iterate",
          "one",
          "reject",
          "select",
          "sortedBy");

  private static final Map<EOperation, Operation> BY_MEMBER = new IdentityHashMap<>();
  private static final Map<String, String> SYNONYMS =
      Map.of("isUndefined", "oclIsUndefined", "toLower", "toLowerCase", "toUpper", "toUpperCase");

  static {
    for (Operation operation : values()) {
      BY_MEMBER.put(operation.member, operation);
    }
  }

  private final Signature signature;
  private final boolean onlyInUse;
  private final EOperation member = EcoreFactory.eINSTANCE.createEOperation();

  Operation(String signature) {
    this(signature, Dialect.PIVOT);
  }

  Operation(String signature, Dialect dialect) {
    this.signature = Signature.parse(signature);
    this.onlyInUse = dialect == Dialect.USE;
    member.setName(this.signature.name());
  }

  /** The operation that a node calls, or null if it is no call of the library. */
  public static Operation of(OCLExpression<EClassifier> node) {
    return BY_MEMBER.get(Definitions.member(node));
  }

  public static List<Operation> named(String name, Dialect dialect) {
    // An underscore before a name escapes it.
    String plain = name.replaceFirst("^_", "");
    String own = SYNONYMS.getOrDefault(plain, plain);
    return List.of(values()).stream()
        .filter(each -> each.signature.name().equals(own))
        .filter(each -> dialect == Dialect.USE || !each.onlyInUse)
        .toList();
  }

  public Signature signature() {
    return signature;
  }

  /** What a call's node refers to. */
  public EOperation member() {
    return member;
  }

  /** Whether the operand may be null; the source is operand 0. If not, null makes it invalid. */
  public boolean takesNull(int operand) {
    return signature.operands().get(operand).nullable();
  }

  /** Whether an invalid operand can leave the result valid. */
  public boolean takesInvalid() {
    return switch (this) {
      case IS_UNDEFINED, IS_DEFINED, IS_INVALID, AND, OR, IMPLIES -> true;
      default -> false;
    };
  }

  /** Whether it works on the elements of its source. */
  public boolean isOnCollections() {
    return signature.operands().get(0).sort().isCollection();
  }

  /** Whether the operand is a collection, where it might also be an element. */
  public boolean takesCollection(int operand) {
    return signature.operands().get(operand).sort().isCollection();
  }
}
