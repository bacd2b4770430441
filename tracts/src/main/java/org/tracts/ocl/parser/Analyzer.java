package org.tracts.ocl.parser;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.eclipse.emf.common.util.Diagnostic;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EEnumLiteral;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EParameter;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.ocl.Environment;
import org.eclipse.ocl.cst.CSTNode;
import org.eclipse.ocl.cst.CallExpCS;
import org.eclipse.ocl.cst.CollectionTypeCS;
import org.eclipse.ocl.cst.DotOrArrowEnum;
import org.eclipse.ocl.cst.IfExpCS;
import org.eclipse.ocl.cst.IntegerLiteralExpCS;
import org.eclipse.ocl.cst.InvCS;
import org.eclipse.ocl.cst.IterateExpCS;
import org.eclipse.ocl.cst.IteratorExpCS;
import org.eclipse.ocl.cst.LetExpCS;
import org.eclipse.ocl.cst.OCLExpressionCS;
import org.eclipse.ocl.cst.OperationCallExpCS;
import org.eclipse.ocl.cst.RealLiteralExpCS;
import org.eclipse.ocl.cst.SimpleNameCS;
import org.eclipse.ocl.cst.TypeCS;
import org.eclipse.ocl.cst.VariableCS;
import org.eclipse.ocl.cst.VariableExpCS;
import org.eclipse.ocl.ecore.CallOperationAction;
import org.eclipse.ocl.ecore.Constraint;
import org.eclipse.ocl.ecore.SendSignalAction;
import org.eclipse.ocl.ecore.parser.OCLAnalyzer;
import org.eclipse.ocl.expressions.CallExp;
import org.eclipse.ocl.expressions.CollectionKind;
import org.eclipse.ocl.expressions.CollectionLiteralExp;
import org.eclipse.ocl.expressions.CollectionRange;
import org.eclipse.ocl.expressions.FeatureCallExp;
import org.eclipse.ocl.expressions.IfExp;
import org.eclipse.ocl.expressions.LoopExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.expressions.TupleLiteralExp;
import org.eclipse.ocl.expressions.TupleLiteralPart;
import org.eclipse.ocl.expressions.TypeExp;
import org.eclipse.ocl.expressions.VariableExp;
import org.eclipse.ocl.parser.OCLProblemHandler;
import org.eclipse.ocl.util.TypeUtil;
import org.tracts.input.BadInputException;
import org.tracts.ocl.Dialect;
import org.tracts.ocl.Expression;
import org.tracts.ocl.NodeAnnotations;
import org.tracts.ocl.OclNumbers;
import org.tracts.ocl.OclText;
import org.tracts.ocl.OclTypes;
import org.tracts.ocl.Operation;
import org.tracts.ocl.Signature;
import org.tracts.ocl.UndefinedFallback;

/**
 * Has Eclipse OCL parse one rewritten expression and resolve its names. {@link CallTyping} and
 * {@link BinderTyping} type what Pivot OCL types otherwise. The first problem is thrown, at the
 * user's own position, and the positions in the tree are offsets into the user's text.
 */
final class Analyzer extends OCLAnalyzer {

  private final OclText text;
  private final ClassLookup lookup;
  private final ClassicText classic;
  private final ParserMessages messages;
  private final TypeLattice types;
  private final VariableScopes scopes;
  private final CallTyping calls;
  private final BinderTyping binders;

  private Analyzer(ClassicText classic, ClassLookup lookup) {
    super(lookup, classic.toString());
    this.text = classic.original();
    this.lookup = lookup;
    this.classic = classic;
    this.messages = new ParserMessages(classic, text, lookup);
    this.types = new TypeLattice(lookup);
    this.scopes = new VariableScopes(lookup);
    this.calls = new CallTyping(this, lookup, types, scopes, text.dialect());
    this.binders = new BinderTyping(this, types, scopes, text.dialect());
  }

  static OCLExpression<EClassifier> parse(OclText text, List<Token> classic, ClassLookup lookup) {
    try {
      return new Analyzer(new ClassicText(text, classic), lookup).analyse();
    } catch (BadInputException e) {
      throw e;
    } catch (StackOverflowError e) {
      throw text.error(classic.get(0).offset(), "this expression is nested too deeply");
    } catch (RuntimeException e) {
      throw text.error(classic.get(0).offset(), "Eclipse OCL cannot read this expression: " + e);
    }
  }

  private OCLExpression<EClassifier> analyse() {
    lookup.setProblemHandler(
        new OCLProblemHandler(getAbstractParser()) {
          @Override
          public void handleProblem(
              Severity severity, Phase phase, String message, String rule, int start, int end) {
            if (severity.getDiagnosticSeverity() >= Diagnostic.ERROR) {
              throw messages.problem(phase == Phase.PARSER || phase == Phase.LEXER, message, start);
            }
          }
        });
    OCLExpression<EClassifier> body = analyse(((InvCS) parseConcreteSyntax()).getExpressionCS());
    List<OCLExpression<EClassifier>> nodes = Expression.nodes(body);
    Collections.reverse(nodes);
    nodes.forEach(classic::place);
    for (OCLExpression<EClassifier> node : nodes) {
      if (node instanceof FeatureCallExp<EClassifier> call
          && call.isMarkedPre()
          && !lookup.isInPostcondition(node)) {
        throw text.error(node.getStartPosition(), "@pre has a value only in a postcondition");
      }
      if (text.dialect() == Dialect.USE && NodeAnnotations.fallback(node).isEmpty()) {
        NodeAnnotations.setFallback(node, UndefinedFallback.NULL);
      }
      if (text.dialect() == Dialect.USE && node instanceof LoopExp<EClassifier, ?> loop) {
        NodeAnnotations.setTakesUndefined(loop);
      }
    }
    return body;
  }

  /** The typed tree of some syntax, or null for none. */
  OCLExpression<EClassifier> analyse(OCLExpressionCS syntax) {
    return oclExpressionCS(syntax, lookup);
  }

  @Override
  protected OCLExpression<EClassifier> oclExpressionCS(
      OCLExpressionCS syntax,
      Environment<
              EPackage,
              EClassifier,
              EOperation,
              EStructuralFeature,
              EEnumLiteral,
              EParameter,
              EObject,
              CallOperationAction,
              SendSignalAction,
              Constraint,
              EClass,
              EObject>
          env) {
    OCLExpression<EClassifier> node;
    if (syntax instanceof OperationCallExpCS call) {
      node = calls.call(call, name(call));
    } else if (syntax instanceof IteratorExpCS loop) {
      node = binders.iterator(loop);
    } else if (syntax instanceof IterateExpCS loop) {
      node = binders.iterate(loop);
    } else if (syntax instanceof LetExpCS let) {
      node = binders.let(let, 0);
    } else if (syntax instanceof IfExpCS choice) {
      node = choice(choice);
    } else if (syntax instanceof VariableExpCS use
        && use.getSimpleNameCS() instanceof CollectionTypeCS type) {
      node = type(type);
    } else if (syntax instanceof CollectionTypeCS type) {
      node = type(type);
    } else if (syntax == null) {
      return null;
    } else {
      node = super.oclExpressionCS(syntax, env);
      literal(syntax, node);
    }
    node.setType(TypeUtil.resolveType(lookup, node.getType()));
    initStartEndPositions(node, syntax);
    if (node instanceof CallExp<EClassifier> call && syntax instanceof CallExpCS written) {
      if (nameToken(written).mark() == Token.Mark.SAFE) {
        NodeAnnotations.setSafe(call);
      }
      if (Operation.of(call) == Operation.ALL_INSTANCES) {
        side(call, written.getSource());
      }
    }
    return node;
  }

  private TypeExp<EClassifier> type(TypeCS syntax) {
    EClassifier type = TypeUtil.resolveType(lookup, typeCS(syntax, lookup));
    boolean wrapped = classic.wordFrom(syntax.getStartOffset()).mark() == Token.Mark.SUBSTITUTED;
    return typeCS(syntax, lookup, wrapped ? OclTypes.element(type) : type);
  }

  private IfExp<EClassifier> choice(IfExpCS syntax) {
    IfExp<EClassifier> choice = lookup.getOCLFactory().createIfExp();
    choice.setCondition(analyse(syntax.getCondition()));
    requireBoolean(syntax.getCondition(), choice.getCondition(), "a condition");
    choice.setThenExpression(analyse(syntax.getThenExpression()));
    choice.setElseExpression(analyse(syntax.getElseExpression()));
    choice.setType(
        types.common(choice.getThenExpression().getType(), choice.getElseExpression().getType()));
    return choice;
  }

  /** Adds to a literal what Eclipse leaves out, and checks what it does not. */
  private void literal(OCLExpressionCS syntax, OCLExpression<EClassifier> node) {
    if (syntax instanceof RealLiteralExpCS real
        && !OclNumbers.real(new BigDecimal(real.getSymbol())).equals(real.getRealSymbol())) {
      NodeAnnotations.setDigits(node, real.getSymbol());
    } else if (syntax instanceof IntegerLiteralExpCS) {
      Token token = classic.wordFrom(syntax.getStartOffset());
      if (token.mark() == Token.Mark.SUBSTITUTED) {
        NodeAnnotations.setDigits(node, written(token));
      }
    } else if (node instanceof CollectionLiteralExp<EClassifier> literal) {
      if (literal.getKind() == CollectionKind.COLLECTION_LITERAL
          || literal.getPart().stream()
              .anyMatch(
                  part -> part instanceof CollectionRange && !OclTypes.isInteger(part.getType()))) {
        throw error(
            syntax,
            "a literal is a Set, Bag, Sequence or OrderedSet, and its ranges are of integers");
      }
    } else if (node instanceof TupleLiteralExp<EClassifier, ?> tuple) {
      boolean verdict = tuple.getPart().stream().anyMatch(part -> part.getName().equals("status"));
      for (TupleLiteralPart<EClassifier, ?> part : tuple.getPart()) {
        binders.require(
            syntax, part.getName(), types.inOcl(part.getType()), part.getValue().getType());
        // A message that cannot be computed must not break an invariant that holds.
        if (verdict && part.getName().equals("message")) {
          NodeAnnotations.setFallback(part.getValue(), UndefinedFallback.NULL);
        }
      }
    }
  }

  /** The name of the operation, as the user meant it. */
  private String name(OperationCallExpCS call) {
    Token token = nameToken(call);
    return token.mark() == Token.Mark.SUBSTITUTED
        ? written(token)
        : call.getSimpleNameCS().getValue();
  }

  private String written(Token token) {
    return text.text().substring(token.offset(), token.end());
  }

  /** The token that names the call. An infix operator's own node has no position. */
  private Token nameToken(CallExpCS call) {
    if (call instanceof OperationCallExpCS infix
        && infix.getAccessor() == DotOrArrowEnum.NONE_LITERAL
        && infix.getSource() != null) {
      return infix.getArguments().isEmpty()
          ? classic.at(call.getStartOffset()).marked(Token.Mark.NONE)
          : classic.after(call.getSource().getEndOffset());
    }
    return classic.at(call.getSimpleNameCS().getStartOffset());
  }

  BadInputException error(CSTNode where, String message) {
    return text.error(classic.at(where.getStartOffset()).offset(), message);
  }

  BadInputException errorAtName(CallExpCS call, String message) {
    return text.error(nameToken(call).offset(), message);
  }

  void requireBoolean(CSTNode where, OCLExpression<EClassifier> node, String role) {
    if (!types.isOf(Signature.Sort.BOOLEAN, node.getType())) {
      throw error(where, role + " must be Boolean, but this is " + node.getType().getName());
    }
  }

  /** The type that the user gave a variable. */
  Optional<EClassifier> declared(VariableCS syntax) {
    return Optional.ofNullable(syntax.getTypeCS())
        .filter(type -> classic.at(type.getStartOffset()).mark() != Token.Mark.INFERRED)
        .map(type -> types.inOcl(typeCS(type, lookup)));
  }

  /** What stands before the dot or the {@code ::} of a call, or null if nothing does. */
  OCLExpression<EClassifier> receiver(OperationCallExpCS call) {
    return call.getSource() == null && call.getPathNameCS() != null
        ? type(call.getPathNameCS())
        : analyse(call.getSource());
  }

  /** What stands before {@code ->}: a collection, or the set of a single value. */
  OCLExpression<EClassifier> collection(OCLExpressionCS syntax) {
    OCLExpression<EClassifier> source = getCollectionSourceExpression(syntax, lookup);
    EClassifier element = OclTypes.element(source.getType());
    // USE takes a bare null for an empty Bag.
    if (text.dialect() == Dialect.USE
        && OclTypes.isBottom(element)
        && source instanceof CollectionLiteralExp<EClassifier> set
        && NodeAnnotations.isImplicitSet(set)) {
      set.setKind(CollectionKind.BAG_LITERAL);
      set.setType(types.collection(CollectionKind.BAG_LITERAL, element));
    }
    return source;
  }

  /** The call made on each element of the source. */
  OCLExpression<EClassifier> collect(
      OCLExpression<EClassifier> source,
      FeatureCallExp<EClassifier> call,
      OperationCallExpCS syntax) {
    call.setStartPosition(syntax.getSimpleNameCS().getStartOffset());
    call.setEndPosition(syntax.getEndOffset());
    return createImplicitCollect(source, call, lookup, syntax.getSimpleNameCS());
  }

  /** A global element of an XML Schema has no upper bound of its own, and EMF gives one value. */
  @Override
  protected EClassifier getPropertyType(
      CSTNode syntax,
      Environment<
              EPackage,
              EClassifier,
              EOperation,
              EStructuralFeature,
              EEnumLiteral,
              EParameter,
              EObject,
              CallOperationAction,
              SendSignalAction,
              Constraint,
              EClass,
              EObject>
          environment,
      EClassifier owner,
      EStructuralFeature property) {
    EClassifier type = super.getPropertyType(syntax, environment, owner, property);
    return property.getUpperBound() == EStructuralFeature.UNSPECIFIED_MULTIPLICITY
            && type instanceof org.eclipse.ocl.ecore.CollectionType collection
        ? collection.getElementType()
        : type;
  }

  @Override
  protected EClassifier getCommonSuperType(
      CSTNode syntax,
      String rule,
      Environment<
              EPackage,
              EClassifier,
              EOperation,
              EStructuralFeature,
              EEnumLiteral,
              EParameter,
              EObject,
              CallOperationAction,
              SendSignalAction,
              Constraint,
              EClass,
              EObject>
          env,
      EClassifier one,
      EClassifier other) {
    return types.common(one, other);
  }

  @Override
  protected VariableExp<EClassifier, EParameter> simpleVariableName(
      SimpleNameCS syntax,
      Environment<
              EPackage,
              EClassifier,
              EOperation,
              EStructuralFeature,
              EEnumLiteral,
              EParameter,
              EObject,
              CallOperationAction,
              SendSignalAction,
              Constraint,
              EClass,
              EObject>
          env,
      OCLExpression<EClassifier> source,
      String name) {
    return super.simpleVariableName(syntax, env, source, scopes.innermost(name));
  }

  private void side(CallExp<EClassifier> call, CSTNode source) {
    if (lookup.namespace().sides().size() > 1
        && call.getSource() instanceof TypeExp<EClassifier> type
        && OclTypes.isClass(type.getReferredType())) {
      List<String> path = classic.path(source.getStartOffset());
      List<Namespace.Named> found = lookup.namespace().find(path);
      if (found.size() != 1 || found.get(0).sides().size() > 1) {
        throw text.error(
            classic.at(source.getStartOffset()).offset(), lookup.namespace().whyNotFound(path));
      }
      NodeAnnotations.setSide(call, found.get(0).sides().get(0));
    }
  }

  @Override
  protected OCLExpression<EClassifier> simpleUndefinedName(
      SimpleNameCS syntax,
      Environment<
              EPackage,
              EClassifier,
              EOperation,
              EStructuralFeature,
              EEnumLiteral,
              EParameter,
              EObject,
              CallOperationAction,
              SendSignalAction,
              Constraint,
              EClass,
              EObject>
          env,
      OCLExpression<EClassifier> source,
      String name) {
    throw messages.unknown(syntax.getStartOffset(), source, name);
  }
}
