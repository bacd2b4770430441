package org.tracts.ocl.parser;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EParameter;
import org.eclipse.ocl.cst.CSTNode;
import org.eclipse.ocl.cst.IterateExpCS;
import org.eclipse.ocl.cst.IteratorExpCS;
import org.eclipse.ocl.cst.LetExpCS;
import org.eclipse.ocl.cst.LoopExpCS;
import org.eclipse.ocl.cst.VariableCS;
import org.eclipse.ocl.ecore.CollectionType;
import org.eclipse.ocl.expressions.CollectionKind;
import org.eclipse.ocl.expressions.IterateExp;
import org.eclipse.ocl.expressions.IteratorExp;
import org.eclipse.ocl.expressions.LetExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.expressions.Variable;
import org.tracts.input.Spelling;
import org.tracts.model.Submodel;
import org.tracts.ocl.CollectionAlgebra;
import org.tracts.ocl.Dialect;
import org.tracts.ocl.Expression;
import org.tracts.ocl.NodeAnnotations;
import org.tracts.ocl.OclTypes;
import org.tracts.ocl.OclValues;
import org.tracts.ocl.Operation;
import org.tracts.ocl.UndefinedFallback;

/** Types the expressions that declare variables: {@code let} and the iterators. */
record BinderTyping(Analyzer analyzer, TypeLattice types, VariableScopes scopes, Dialect dialect) {

  private static final Set<String> TESTING =
      Set.of("any", "exists", "forAll", "one", "reject", "select");

  /** The part of a {@code let} from one of its variables on. */
  OCLExpression<EClassifier> let(LetExpCS syntax, int from) {
    if (from == syntax.getVariables().size()) {
      return analyzer.analyse(syntax.getInExpression());
    }
    LetExp<EClassifier, EParameter> let = types.lookup().getOCLFactory().createLetExp();
    Variable<EClassifier, EParameter> variable =
        initialised(syntax.getVariables().get(from), type -> type);
    scopes.enter(variable);
    let.setIn(let(syntax, from + 1));
    scopes.leave(variable);
    let.setVariable(variable);
    let.setType(let.getIn().getType());
    return let;
  }

  private Variable<EClassifier, EParameter> initialised(
      VariableCS syntax, UnaryOperator<EClassifier> implied) {
    OCLExpression<EClassifier> value = analyzer.analyse(syntax.getInitExpression());
    Variable<EClassifier, EParameter> variable = variable(syntax, value.getType(), implied);
    variable.setInitExpression(value);
    return variable;
  }

  /** A variable for values of a type, which implies its own unless it declares a wider one. */
  private Variable<EClassifier, EParameter> variable(
      VariableCS syntax, EClassifier given, UnaryOperator<EClassifier> implied) {
    if (syntax == null) {
      return types.variable(null, implied.apply(given));
    }
    EClassifier type = analyzer.declared(syntax).orElse(implied.apply(given));
    require(syntax, syntax.getName(), type, given);
    return types.variable(syntax.getName(), type);
  }

  void require(CSTNode where, String name, EClassifier declared, EClassifier given) {
    if (!types.conforms(given, declared)) {
      throw analyzer.error(
          where, "'" + name + "' is declared " + name(declared) + ", but gets " + name(given));
    }
  }

  private static String name(EClassifier type) {
    return type instanceof EClass kind ? Submodel.className(kind) : type.getName();
  }

  OCLExpression<EClassifier> iterate(IterateExpCS syntax) {
    requireName(syntax, Set.of("iterate"));
    IterateExp<EClassifier, EParameter> loop = types.lookup().getOCLFactory().createIterateExp();
    loop.setName("iterate");
    loop.setSource(analyzer.collection(syntax.getSource()));
    boolean named = syntax.getVariable2() != null;
    Variable<EClassifier, EParameter> element =
        variable(
            named ? syntax.getVariable1() : null,
            OclTypes.element(loop.getSource().getType()),
            type -> type);
    Variable<EClassifier, EParameter> result =
        initialised(named ? syntax.getVariable2() : syntax.getVariable1(), types::inAnyModel);
    loop.setBody(body(syntax, List.of(element, result)));
    loop.getIterator().add(element);
    loop.setResult(result);
    require(syntax.getBody(), result.getName(), result.getType(), loop.getBody().getType());
    loop.setType(result.getType());
    return loop;
  }

  OCLExpression<EClassifier> iterator(IteratorExpCS syntax) {
    IteratorExp<EClassifier, EParameter> loop = types.lookup().getOCLFactory().createIteratorExp();
    String name = requireName(syntax, Operation.ITERATORS);
    if (name.equals("iterate")) {
      throw analyzer.errorAtName(syntax, "write iterate(element; result : Type = start | body)");
    }
    loop.setName(name);
    loop.setSource(analyzer.collection(syntax.getSource()));
    EClassifier element = OclTypes.element(loop.getSource().getType());
    List<Variable<EClassifier, EParameter>> variables = new ArrayList<>();
    variables.add(
        variable(
            syntax.getVariable1(),
            element,
            name.equals("closure") ? types::inAnyModel : type -> type));
    if (syntax.getVariable2() != null) {
      if (!name.equals("forAll") && !name.equals("exists")) {
        throw analyzer.errorAtName(syntax, "'" + name + "' takes one variable");
      }
      variables.add(variable(syntax.getVariable2(), element, type -> type));
    }
    loop.setBody(body(syntax, variables));
    loop.getIterator().addAll(variables);
    if (TESTING.contains(name)) {
      analyzer.requireBoolean(syntax.getBody(), loop.getBody(), "the body of '" + name + "'");
      if (dialect == Dialect.USE) {
        NodeAnnotations.setFallback(loop.getBody(), UndefinedFallback.FALSE);
      }
    }
    loop.setType(result(syntax, loop));
    return loop;
  }

  private String requireName(LoopExpCS syntax, Set<String> known) {
    String name = syntax.getSimpleNameCS().getValue();
    if (!known.contains(name)) {
      throw analyzer.errorAtName(
          syntax, "unknown iterator '" + name + "'" + Spelling.hint(name, known));
    }
    return name;
  }

  private OCLExpression<EClassifier> body(
      LoopExpCS syntax, List<Variable<EClassifier, EParameter>> variables) {
    if (syntax.getVariable2() != null
        && syntax.getVariable2().getName().equals(syntax.getVariable1().getName())) {
      throw analyzer.error(syntax.getVariable2(), "the two variables need different names");
    }
    variables.forEach(scopes::enter);
    OCLExpression<EClassifier> body = analyzer.analyse(syntax.getBody());
    variables.forEach(scopes::leave);
    variables.stream()
        .filter(variable -> variable.getName().matches("self'+"))
        .forEach(self -> standIn(self, body));
    return body;
  }

  /** In USE a feature without a source is read from whatever is called {@code self} there. */
  private void standIn(Variable<EClassifier, EParameter> self, OCLExpression<EClassifier> body) {
    for (OCLExpression<EClassifier> node : Expression.nodes(body)) {
      if (node instanceof org.eclipse.ocl.ecore.VariableExp use
          && use.getReferredVariable() == types.lookup().getSelfVariable()) {
        use.setReferredVariable(self);
      }
    }
  }

  private EClassifier result(IteratorExpCS syntax, IteratorExp<EClassifier, EParameter> loop) {
    EClassifier source = loop.getSource().getType();
    EClassifier body = loop.getBody().getType();
    CollectionKind given = OclValues.kind(source);
    CollectionKind kind = given == null ? null : CollectionAlgebra.kind(loop.getName(), given);
    return switch (loop.getName()) {
      case "select", "reject" -> source;
      case "any" -> OclTypes.element(source);
      case "collect" -> {
        if (dialect == Dialect.USE && OclTypes.element(body) instanceof CollectionType) {
          throw analyzer.errorAtName(
              syntax, "USE's 'collect' opens only one level of nesting; write collectNested");
        }
        yield types.collection(kind, OclTypes.innermost(body));
      }
      case "collectNested" -> types.collection(kind, body);
      case "sortedBy" -> {
        if (!types.isComparable(body)) {
          throw analyzer.error(syntax.getBody(), body.getName() + " has no order to sort by");
        }
        yield types.collection(
            kind == null ? CollectionKind.SEQUENCE_LITERAL : kind, OclTypes.element(source));
      }
      case "closure" -> {
        EClassifier element = loop.getIterator().get(0).getType();
        if (!types.conforms(OclTypes.innermost(body), element)) {
          throw analyzer.error(
              syntax.getBody(),
              "this closure starts from %s and reaches %s; give its variable a type that holds both"
                  .formatted(name(element), name(OclTypes.innermost(body))));
        }
        yield types.collection(kind, element);
      }
      default -> types.library().getBoolean();
    };
  }
}
