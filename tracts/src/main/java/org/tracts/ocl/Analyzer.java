package org.tracts.ocl;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.emf.common.util.Diagnostic;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EEnumLiteral;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EParameter;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.ocl.Environment;
import org.eclipse.ocl.cst.CSTNode;
import org.eclipse.ocl.cst.CallExpCS;
import org.eclipse.ocl.cst.InvCS;
import org.eclipse.ocl.cst.OCLExpressionCS;
import org.eclipse.ocl.cst.OperationCallExpCS;
import org.eclipse.ocl.cst.RealLiteralExpCS;
import org.eclipse.ocl.cst.SimpleNameCS;
import org.eclipse.ocl.cst.VariableCS;
import org.eclipse.ocl.ecore.CallOperationAction;
import org.eclipse.ocl.ecore.Constraint;
import org.eclipse.ocl.ecore.SendSignalAction;
import org.eclipse.ocl.ecore.parser.OCLAnalyzer;
import org.eclipse.ocl.ecore.parser.ValidationVisitor;
import org.eclipse.ocl.expressions.CallExp;
import org.eclipse.ocl.expressions.CollectionKind;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.expressions.OperationCallExp;
import org.eclipse.ocl.expressions.TypeExp;
import org.eclipse.ocl.expressions.Variable;
import org.eclipse.ocl.parser.OCLProblemHandler;
import org.eclipse.ocl.utilities.PredefinedType;
import org.tracts.input.BadInputException;
import org.tracts.input.Spelling;

/**
 * Has Eclipse OCL parse and type-check one rewritten expression. The first problem is thrown, at
 * the user's own position, and the positions in the tree are offsets into the user's text.
 */
final class Analyzer extends OCLAnalyzer {
  private static final String PREFIX = "inv:";

  private final OclText text;
  private final Names names;
  private final NavigableMap<Integer, Token> tokens;

  private Analyzer(OclText text, Names names, String input, NavigableMap<Integer, Token> tokens) {
    super(names, input);
    this.text = text;
    this.names = names;
    this.tokens = tokens;
  }

  static OCLExpression<EClassifier> parse(OclText text, List<Token> classic, Names names) {
    StringBuilder input = new StringBuilder(PREFIX);
    NavigableMap<Integer, Token> starts = new TreeMap<>();
    for (Token token : classic) {
      starts.put(input.append(' ').length(), token);
      input.append(token.text().replace("\r\n", "\n").replace("\n", "\\n"));
    }
    try {
      return new Analyzer(text, names, input.toString(), starts).analyse();
    } catch (BadInputException e) {
      throw e;
    } catch (StackOverflowError e) {
      throw text.error(classic.get(0).offset(), "this expression is nested too deeply");
    } catch (RuntimeException e) {
      throw text.error(classic.get(0).offset(), "Eclipse OCL cannot read this expression: " + e);
    }
  }

  private OCLExpression<EClassifier> analyse() {
    names.setProblemHandler(
        new OCLProblemHandler(getAbstractParser()) {
          @Override
          public void handleProblem(
              Severity severity, Phase phase, String message, String rule, int start, int end) {
            if (severity.getDiagnosticSeverity() >= Diagnostic.ERROR) {
              throw problem(phase == Phase.PARSER || phase == Phase.LEXER, message, start, end);
            }
          }
        });
    OCLExpression<EClassifier> body =
        invCS((InvCS) parseConcreteSyntax(), names).getSpecification().getBodyExpression();
    body.accept(new ValidationVisitor(names));
    Expression.nodes(body)
        .forEach(
            node -> {
              node.setStartPosition(tokenAt(node.getStartPosition()).offset());
              Token last = tokenAt(node.getEndPosition());
              node.setEndPosition(
                  Math.min(text.text().length(), last.offset() + last.text().length()));
            });
    return body;
  }

  private BadInputException problem(boolean syntax, String message, int start, int end) {
    Token token = tokenAt(start);
    if (syntax) {
      String detail = message.replaceFirst("^[\\d:]+ ", "");
      String hint = token.is("=") && tokenAt(start - 2).is("=") ? "; OCL compares with one =" : "";
      return text.error(
          token.offset(),
          "OCL syntax error at '"
              + token.name()
              + "': "
              + detail.replace(token.text(), token.name())
              + hint);
    }
    if (message.startsWith("Unrecognized") || message.matches("Unknown (type|enumeration).*")) {
      List<String> path = path(start);
      List<Namespace.Named> owner =
          names.namespace().find(path.size() > 1 ? path.subList(0, path.size() - 1) : path);
      if (owner.size() == 1 && owner.get(0).type() instanceof EEnum type) {
        String literal = path.get(path.size() - 1);
        return text.error(
            token.offset(),
            type.getName()
                + " has no literal '"
                + literal
                + "'"
                + Spelling.hint(
                    literal, type.getELiterals().stream().map(EEnumLiteral::getName).toList()));
      }
      boolean ownerAmbiguous = owner.size() > 1 && path.size() > 1;
      return text.error(
          token.offset(),
          names.namespace().complaint(ownerAmbiguous ? path.subList(0, path.size() - 1) : path));
    }
    Matcher unknown = Pattern.compile("Cannot find operation \\((\\w+)\\(").matcher(message);
    if (unknown.find() && !Operations.NAMES.contains(unknown.group(1))) {
      Token name =
          tokens.subMap(start, true, Math.max(start, end), true).descendingMap().values().stream()
              .filter(candidate -> candidate.is(unknown.group(1)))
              .findFirst()
              .orElse(token);
      return text.error(name.offset(), message + Spelling.hint(unknown.group(1), Operations.NAMES));
    }
    return text.error(token.offset(), message);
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
    SimpleNameCS name = syntax instanceof CallExpCS call ? call.getSimpleNameCS() : null;
    Token.Mark mark = name == null ? Token.Mark.NONE : operator((CallExpCS) syntax).mark();
    if (mark == Token.Mark.DIV || mark == Token.Mark.MOD) {
      name.setValue(mark.name().toLowerCase(Locale.ROOT));
    }
    OCLExpression<EClassifier> node = super.oclExpressionCS(syntax, env);
    if (syntax instanceof RealLiteralExpCS real
        && !Numbers.real(new BigDecimal(real.getSymbol())).equals(real.getRealSymbol())) {
      Marks.setDigits(node, real.getSymbol());
    }
    if (node instanceof CallExp<EClassifier> call && name != null) {
      if (mark == Token.Mark.SAFE) {
        Marks.setSafe(call);
      }
      if (text.pivot() && name.getValue().equals(PredefinedType.CLOSURE_NAME)) {
        Marks.setReflexive(call);
      }
      if (name.getValue().equals(PredefinedType.ALL_INSTANCES_NAME)) {
        side(call, ((CallExpCS) syntax).getSource());
      }
    }
    return node;
  }

  /** The token that names the call. An infix operator's own node has no position. */
  private Token operator(CallExpCS call) {
    if (call.getSimpleNameCS().getValue().equals("*") && call.getSource() != null) {
      return tokens.tailMap(call.getSource().getEndOffset(), false).values().stream()
          .filter(token -> token.is("*"))
          .findFirst()
          .orElse(tokenAt(0));
    }
    Token token = tokenAt(call.getSimpleNameCS().getStartOffset());
    return token.name().equals(call.getSimpleNameCS().getValue())
        ? token
        : token.marked(Token.Mark.NONE);
  }

  /** Pivot OCL joins collections of any two kinds, and the result has no order. */
  @Override
  protected OperationCallExp<EClassifier, EOperation> genOperationCallExp(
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
      OperationCallExpCS syntax,
      String rule,
      String name,
      OCLExpression<EClassifier> source,
      EClassifier owner,
      List<OCLExpression<EClassifier>> arguments) {
    boolean joins =
        name.equals(PredefinedType.UNION_NAME) || name.equals(PredefinedType.INTERSECTION_NAME);
    if (!joins || arguments.size() != 1 || env.lookupOperation(owner, name, arguments) != null) {
      return super.genOperationCallExp(env, syntax, rule, name, source, owner, arguments);
    }
    UnaryOperator<OCLExpression<EClassifier>> unordered =
        operand -> {
          CollectionKind kind = Values.kind(operand.getType());
          String conversion =
              Values.isUnique(kind) ? PredefinedType.AS_SET_NAME : PredefinedType.AS_BAG_NAME;
          return kind == null
              ? operand
              : super.genOperationCallExp(
                  env, syntax, rule, conversion, operand, operand.getType(), List.of());
        };
    OCLExpression<EClassifier> left = unordered.apply(source);
    return super.genOperationCallExp(
        env, syntax, rule, name, left, left.getType(), List.of(unordered.apply(arguments.get(0))));
  }

  private void side(CallExp<EClassifier> call, CSTNode source) {
    if (names.namespace().sides().size() > 1
        && call.getSource() instanceof TypeExp<EClassifier> type
        && type.getReferredType() instanceof EClass) {
      List<String> path = path(source.getStartOffset());
      List<Namespace.Named> found = names.namespace().find(path);
      if (found.size() != 1 || found.get(0).sides().size() > 1) {
        throw text.error(
            tokenAt(source.getStartOffset()).offset(), names.namespace().complaint(path));
      }
      Marks.setSide(call, found.get(0).sides().get(0));
    }
  }

  @Override
  protected Variable<EClassifier, EParameter> variableDeclarationCS(
      VariableCS syntax,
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
      boolean declare) {
    boolean inferred =
        syntax.getTypeCS() != null
            && tokenAt(syntax.getTypeCS().getStartOffset()).mark() == Token.Mark.INFERRED;
    Variable<EClassifier, EParameter> variable = super.variableDeclarationCS(syntax, env, declare);
    if (inferred) {
      variable.setType(variable.getInitExpression().getType());
    }
    return variable;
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
    int offset = tokenAt(syntax.getStartOffset()).offset();
    if (source != null) {
      EClassifier owner =
          source.getType() instanceof org.eclipse.ocl.ecore.CollectionType collection
              ? collection.getElementType()
              : source.getType();
      throw text.error(
          offset,
          owner.getName()
              + " has no feature '"
              + name
              + "'"
              + Spelling.hint(name, features(owner)));
    }
    if (!names.namespace().find(List.of(name)).isEmpty()) {
      throw text.error(offset, names.namespace().complaint(List.of(name)));
    }
    Set<String> known = new LinkedHashSet<>(features(names.getContextClassifier()));
    names.getVariables().forEach(variable -> known.add(variable.getName()));
    known.addAll(names.namespace().names());
    names.namespace().sides().values().stream()
        .flatMap(metamodel -> metamodel.classes().stream())
        .forEach(type -> known.addAll(features(type)));
    boolean quoted = tokenAt(syntax.getStartOffset()).text().startsWith("\"");
    String hint =
        known.remove(name)
            ? "; no object in scope here has that feature"
            : Spelling.hint(name, known);
    throw text.error(
        offset,
        "unknown name '"
            + name
            + "'"
            + (quoted ? "; a string stands between single quotes" : hint));
  }

  private List<String> features(EClassifier type) {
    return Stream.concat(
            type instanceof EClass owner
                ? owner.getEAllStructuralFeatures().stream()
                : Stream.empty(),
            names.getAdditionalAttributes(type).stream())
        .map(EStructuralFeature::getName)
        .toList();
  }

  /** The qualified name that starts at this offset of the rewritten text. */
  private List<String> path(int offset) {
    List<String> path = new ArrayList<>();
    Iterator<Token> rest =
        tokens.tailMap(offset, true).values().stream().dropWhile(token -> token.is("(")).iterator();
    while (rest.hasNext()) {
      path.add(rest.next().name());
      if (!rest.hasNext() || !rest.next().is("::")) {
        break;
      }
    }
    return path.isEmpty() ? List.of(tokenAt(offset).name()) : path;
  }

  private Token tokenAt(int offset) {
    Map.Entry<Integer, Token> entry = tokens.floorEntry(offset);
    return (entry == null ? tokens.firstEntry() : entry).getValue();
  }
}
