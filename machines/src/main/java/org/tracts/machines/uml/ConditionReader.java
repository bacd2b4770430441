package org.tracts.machines.uml;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EParameter;
import org.eclipse.uml2.uml.Behavior;
import org.eclipse.uml2.uml.Constraint;
import org.eclipse.uml2.uml.OpaqueBehavior;
import org.eclipse.uml2.uml.Operation;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.input.TextFile;
import org.tracts.machines.chart.Condition;
import org.tracts.machines.chart.Effect;
import org.tracts.machines.chart.Findings;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtTerm;
import org.tracts.machines.term.Sort;
import org.tracts.model.Metamodel;
import org.tracts.ocl.Dialect;
import org.tracts.ocl.Expression;
import org.tracts.ocl.OclText;
import org.tracts.ocl.document.OclReader;

/** Reads the OCL of guards, invariants, operations and behaviours. */
final class ConditionReader {
  private final EcoreView ecore;
  private final AttributeReader attributes;
  private final Findings findings;
  private final OclReader reader;
  private final Map<Path, TextFile> files = new HashMap<>();
  private final List<Position> unspecified = new ArrayList<>();
  private final Set<DataVariable> written = new HashSet<>();

  ConditionReader(EcoreView ecore, AttributeReader attributes, Findings findings) {
    this.ecore = ecore;
    this.attributes = attributes;
    this.findings = findings;
    this.reader = new OclReader(ecore.metamodel(), Optional.empty(), note -> {});
  }

  /** Whether a postcondition read so far changes the attribute. */
  boolean isWritten(DataVariable attribute) {
    return written.contains(attribute);
  }

  Condition guard(Constraint guard, List<DataVariable> scope) {
    OpaqueText text = OpaqueText.of(guard.getSpecification());
    if (text.isOcl()) {
      return new Condition(text.oneLine(), read(text, guard.getSpecification(), scope, false));
    }
    String name = text.body().isBlank() ? UmlFile.name(guard) : text.oneLine();
    if (name.isEmpty()) {
      throw UmlFile.error(guard, "this guard is empty; give it a body or remove it");
    }
    return new Condition(
        name,
        name.matches("true|false")
            ? Constant.of(name.equals("true"))
            : new Ref(new DataVariable(DataVariable.Role.CONDITION, name, Sort.BOOLEAN), 0));
  }

  /** A condition that holds or fails between steps, when no collaborator is being asked. */
  SmtTerm statePredicate(OpaqueText text, EObject holder) {
    SmtTerm term = read(text, holder, List.of(), false);
    for (Ref ref : term.refs()) {
      if (ref.variable().isFaked()) {
        throw UmlFile.error(
            holder,
            "an invariant or a change event may read only the class's own attributes, not '"
                + ref.variable().name()
                + "'");
      }
    }
    return term;
  }

  List<Condition> invariants(List<Constraint> constraints, String owner) {
    return each(constraints, "invariant of " + owner, this::statePredicate);
  }

  Optional<DataVariable> result(Operation operation) {
    return Optional.ofNullable(operation.getReturnResult())
        .flatMap(ecore::sort)
        .map(sort -> new DataVariable(DataVariable.Role.RESULT, UmlFile.name(operation), sort));
  }

  Effect contract(Operation operation, List<DataVariable> scope) {
    String owner = UmlFile.name(operation);
    List<DataVariable> withResult = Lists.concat(scope, result(operation).stream().toList());
    return effect(
        conditions(operation.getPreconditions(), owner, scope, false),
        conditions(operation.getPostconditions(), owner, withResult, true));
  }

  /** A behaviour does what its operation, its own postconditions and an OCL body say. */
  Effect effect(Behavior behavior, String owner, List<DataVariable> scope) {
    if (behavior == null) {
      return Effect.NONE;
    }
    Effect specified =
        behavior.getSpecification() instanceof Operation operation
            ? contract(operation, scope)
            : Effect.NONE;
    List<Condition> pre = new ArrayList<>(specified.pre());
    List<Condition> post = new ArrayList<>(specified.post());
    pre.addAll(conditions(behavior.getPreconditions(), owner, scope, false));
    post.addAll(conditions(behavior.getPostconditions(), owner, scope, true));
    if (behavior instanceof OpaqueBehavior opaque && !opaque.getLanguages().isEmpty()) {
      OpaqueText text = OpaqueText.of(opaque.getLanguages(), opaque.getBodies());
      if (text.isOcl()) {
        post.add(new Condition(owner + ": " + text.oneLine(), read(text, behavior, scope, true)));
      }
    }
    if (post.isEmpty()) {
      unspecified.add(UmlFile.position(behavior));
    }
    return effect(pre, post);
  }

  void reportUnspecified() {
    for (Position where : unspecified) {
      findings.add(
          where, "this behaviour has no OCL postcondition, and is taken to change no attribute");
    }
  }

  private Effect effect(List<Condition> pre, List<Condition> post) {
    Set<DataVariable> changed = new LinkedHashSet<>();
    for (Condition condition : post) {
      FrameCondition.written(condition.term()).forEach(changed::add);
      condition.term().refs().stream()
          .map(Ref::variable)
          .filter(variable -> variable.role() == DataVariable.Role.RESULT)
          .forEach(changed::add);
    }
    written.addAll(changed);
    return new Effect(pre, post, changed);
  }

  private List<Condition> conditions(
      List<Constraint> constraints, String owner, List<DataVariable> scope, boolean post) {
    String role = (post ? "postcondition of " : "precondition of ") + owner;
    return each(constraints, role, (text, holder) -> read(text, holder, scope, post));
  }

  private List<Condition> each(
      List<Constraint> constraints, String role, BiFunction<OpaqueText, EObject, SmtTerm> reading) {
    List<Condition> conditions = new ArrayList<>();
    for (Constraint constraint : constraints) {
      OpaqueText text = OpaqueText.of(constraint.getSpecification());
      if (text.isOcl()) {
        conditions.add(
            new Condition(
                role + ": " + text.oneLine(), reading.apply(text, constraint.getSpecification())));
      } else {
        findings.add(UmlFile.position(constraint), "this " + role + " is not OCL, and is left out");
      }
    }
    return conditions;
  }

  private SmtTerm read(OpaqueText text, EObject holder, List<DataVariable> scope, boolean post) {
    Map<String, SmtTerm> names = new LinkedHashMap<>();
    for (DataVariable variable : scope) {
      boolean result = variable.role() == DataVariable.Role.RESULT;
      names.put(result ? "result" : variable.name(), new Ref(variable, result ? 1 : 0));
    }
    List<EParameter> parameters = new ArrayList<>();
    names.forEach((name, ref) -> parameters.add(ecore.parameter(name, ref.sort())));
    OclText ocl =
        new OclText(text.body(), offset -> locate(holder, text.body(), offset), Dialect.PIVOT);
    Expression expression = reader.about(ecore.self(), parameters, post, ocl);
    SmtTerm term =
        new OclTranslator(expression, ecore, attributes, names, post).term(expression.tree());
    if (!term.sort().equals(Sort.BOOLEAN)) {
      throw new BadInputException(
          expression.position(),
          "a condition must be Boolean, but this is " + expression.tree().getType().getName());
    }
    return term;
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
