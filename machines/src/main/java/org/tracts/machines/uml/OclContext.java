package org.tracts.machines.uml;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EParameter;
import org.eclipse.ocl.ecore.OperationCallExp;
import org.eclipse.ocl.ecore.VariableExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.uml2.uml.Constraint;
import org.eclipse.uml2.uml.NamedElement;
import org.eclipse.uml2.uml.Operation;
import org.eclipse.uml2.uml.Parameter;
import org.eclipse.uml2.uml.Property;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.input.TextFile;
import org.tracts.machines.chart.Findings;
import org.tracts.machines.term.Apply;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtTerm;
import org.tracts.machines.term.SmtValue;
import org.tracts.machines.term.Sort;
import org.tracts.model.Metamodel;
import org.tracts.ocl.Dialect;
import org.tracts.ocl.Expression;
import org.tracts.ocl.OclText;
import org.tracts.ocl.document.OclReader;

/**
 * Parses the OCL of one class, and writes out its derived attributes and queries where they are
 * used.
 */
final class OclContext {
  /** OCL, and the element that it stands in. */
  record Source(String text, EObject holder) {}

  private static final String RESULT = "result";
  private static final String DEFINING = RESULT + " = (";

  private final EcoreView ecore;
  private final AttributeReader attributes;
  private final Findings findings;
  private final OclReader reader;
  private final Map<Path, TextFile> files = new HashMap<>();
  private final Set<NamedElement> open = new HashSet<>();
  private final Map<SmtTerm, String> comparisons = new HashMap<>();
  private final FrameCondition frame = new FrameCondition();

  OclContext(EcoreView ecore, AttributeReader attributes, Findings findings) {
    this.ecore = ecore;
    this.attributes = attributes;
    this.findings = findings;
    this.reader = new OclReader(ecore.metamodel(), Optional.empty(), note -> {});
  }

  EcoreView ecore() {
    return ecore;
  }

  AttributeReader attributes() {
    return attributes;
  }

  FrameCondition frame() {
    return frame;
  }

  Map<SmtTerm, String> comparisons() {
    return comparisons;
  }

  /** Keeps the words for a comparison, which gives it boundary values. */
  SmtTerm named(SmtTerm comparison, String words) {
    if (comparison instanceof Apply apply && apply.sort().equals(Sort.BOOLEAN)) {
      comparisons.putIfAbsent(comparison.map(ref -> new Ref(ref.variable(), 0)), words);
    }
    return comparison;
  }

  SmtTerm condition(String text, EObject holder, List<DataVariable> scope, boolean post) {
    return attributes.attempt(() -> condition(parse("", text, holder, scope, post), scope, post));
  }

  /** That {@code result}, which is in scope, is what an operation's body says. */
  SmtTerm returned(Source body, List<DataVariable> scope) {
    return attributes.attempt(() -> condition(parseBody(body, scope), scope, true));
  }

  private SmtTerm condition(Expression expression, List<DataVariable> scope, boolean post) {
    if (translate(expression, scope, post) instanceof SmtTerm term
        && term.sort().equals(Sort.BOOLEAN)) {
      return term;
    }
    throw new BadInputException(
        expression.position(),
        "a condition must be Boolean, but this is " + expression.tree().getType().getName());
  }

  SmtValue value(String text, EObject holder, List<DataVariable> scope, boolean post) {
    return translate(parse("", text, holder, scope, post), scope, post);
  }

  private SmtValue translate(Expression expression, List<DataVariable> scope, boolean post) {
    Map<Object, SmtValue> names = new HashMap<>();
    scope.forEach(
        variable ->
            names.put(
                name(variable),
                SmtValue.of(variable, variable.role() == DataVariable.Role.RESULT ? 1 : 0)));
    return new OclTranslator(expression, this, names, post).value(expression.tree());
  }

  private static String name(DataVariable variable) {
    return variable.role() == DataVariable.Role.RESULT ? RESULT : variable.name();
  }

  /** The value of a derived attribute, unless the model has no OCL for it. */
  Optional<SmtValue> derive(Property property, boolean post) {
    OpaqueText text = OpaqueText.of(property.getDefaultValue());
    if (!text.isOcl()) {
      return faked(property, "derived attribute", "default value");
    }
    return once(property, () -> value(text.body(), property.getDefaultValue(), List.of(), post));
  }

  /** What a query of the class returns, unless the model has no OCL for it. */
  Optional<SmtValue> call(Operation query, Supplier<List<SmtValue>> arguments, boolean post) {
    Optional<Source> body =
        body(query)
            .or(
                () ->
                    Optional.of(query.getPostconditions())
                        .filter(all -> all.size() == 1 && query.isQuery())
                        .flatMap(all -> ocl(all.get(0))));
    if (body.isEmpty()) {
      return faked(query, "query", "body");
    }
    List<DataVariable> scope =
        Lists.map(
            EcoreView.inputs(query),
            parameter -> variable(DataVariable.Role.ARGUMENT, parameter, query));
    Map<Object, SmtValue> names = new HashMap<>();
    Iterator<SmtValue> given = arguments.get().iterator();
    scope.forEach(parameter -> names.put(parameter.name(), given.next()));
    return once(
        query,
        () -> {
          DataVariable result = variable(DataVariable.Role.RESULT, query.getReturnResult(), query);
          Expression whole = parseBody(body.get(), Lists.concat(scope, List.of(result)));
          SmtValue value = new OclTranslator(whole, this, names, post).value(definition(whole));
          for (Constraint precondition : query.getPreconditions()) {
            Source source =
                ocl(precondition)
                    .orElseThrow(
                        () ->
                            UmlFile.error(precondition, "this precondition of a query is not OCL"));
            Expression pre = parse("", source.text(), source.holder(), scope, false);
            OclTranslator translator = new OclTranslator(pre, this, names, post);
            value =
                SmtValue.given(
                    translator.possible(pre.tree(), translator.truth(pre.tree())), value);
          }
          return value;
        });
  }

  private DataVariable variable(DataVariable.Role role, Parameter parameter, Operation query) {
    return Optional.ofNullable(parameter)
        .flatMap(given -> ecore.variable(role, UmlFile.name(given), given))
        .orElseThrow(
            () ->
                UmlFile.error(
                    query,
                    "query '"
                        + UmlFile.name(query)
                        + "' takes or returns a type that cannot be solved"));
  }

  private static OCLExpression<EClassifier> definition(Expression body) {
    if (body.tree() instanceof OperationCallExp call
        && call.getReferredOperation().getName().equals("=")
        && call.getSource() instanceof VariableExp left
        && left.getReferredVariable().getName().equals(RESULT)) {
      return call.getArgument().get(0);
    }
    throw new BadInputException(
        body.position(),
        "the body of a query must be an expression, or have the form result = (expression)");
  }

  /** An operation's body condition, or the OCL of a query's method. */
  static Optional<Source> body(Operation operation) {
    if (operation.getBodyCondition() != null) {
      return ocl(operation.getBodyCondition());
    }
    return operation.getMethods().stream()
        .filter(method -> operation.isQuery())
        .flatMap(
            method -> OpaqueText.ocl(method).map(text -> new Source(text.body(), method)).stream())
        .findFirst();
  }

  private static Optional<Source> ocl(Constraint constraint) {
    return Optional.of(OpaqueText.of(constraint.getSpecification()))
        .filter(OpaqueText::isOcl)
        .map(text -> new Source(text.body(), constraint.getSpecification()));
  }

  private Optional<SmtValue> faked(NamedElement member, String kind, String lacking) {
    findings.read(
        UmlFile.position(member),
        "%s '%s' has no %s in OCL, so the test fakes it"
            .formatted(kind, UmlFile.name(member), lacking));
    return Optional.empty();
  }

  private Optional<SmtValue> once(NamedElement member, Supplier<SmtValue> reading) {
    if (!open.add(member)) {
      throw UmlFile.error(
          member,
          "'" + UmlFile.name(member) + "' is defined by itself, and recursion cannot be solved");
    }
    try {
      return Optional.of(reading.get());
    } finally {
      open.remove(member);
    }
  }

  private Expression parseBody(Source body, List<DataVariable> scope) {
    boolean defines =
        Pattern.compile("\\b" + RESULT + "\\s*=|=\\s*" + RESULT + "\\b")
            .matcher(body.text())
            .find();
    return parse(defines ? "" : DEFINING, body.text(), body.holder(), scope, false);
  }

  /** {@code opening} is empty, or goes before the text and ends with a parenthesis. */
  private Expression parse(
      String opening, String text, EObject holder, List<DataVariable> scope, boolean post) {
    List<EParameter> parameters =
        Lists.map(scope, variable -> ecore.parameter(name(variable), variable));
    IntFunction<Position> positions =
        offset ->
            locate(holder, text, Math.max(0, Math.min(text.length(), offset - opening.length())));
    return reader.about(
        ecore.self(),
        parameters,
        post,
        new OclText(opening.isEmpty() ? text : opening + text + "\n)", positions, Dialect.PIVOT));
  }

  private Position locate(EObject holder, String body, int offset) {
    Position tagEnd = Metamodel.position(holder);
    TextFile file = files.computeIfAbsent(tagEnd.file(), UmlFile::text);
    int from = file.offset(tagEnd);
    int start = file.text().indexOf("<body>", from);
    boolean selfClosed = file.text().startsWith("/>", from - 2);
    return start < 0 || selfClosed
        ? UmlFile.position(holder)
        : file.locate(start + "<body>".length(), body, offset);
  }
}
