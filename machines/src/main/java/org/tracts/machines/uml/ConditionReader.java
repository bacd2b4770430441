package org.tracts.machines.uml;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.uml2.uml.Behavior;
import org.eclipse.uml2.uml.Classifier;
import org.eclipse.uml2.uml.Constraint;
import org.eclipse.uml2.uml.Operation;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.machines.chart.Condition;
import org.tracts.machines.chart.Effect;
import org.tracts.machines.chart.Findings;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtTerm;
import org.tracts.machines.term.Sort;

/** Reads guards, invariants, operations and behaviours. What it cannot read, it names. */
final class ConditionReader {
  /** A postcondition that could not be read, and the attributes that it may change. */
  private record Unread(BadInputException cause, String what, Set<String> attributes) {}

  private static final Pattern NAME_AFTER =
      Pattern.compile("[\\p{L}_][\\p{L}\\d_]*+(?!\\s*@\\s*pre)");

  private final OclContext ocl;
  private final Findings findings;
  private final List<Position> unspecified = new ArrayList<>();
  private final List<Unread> unread = new ArrayList<>();
  private final Set<DataVariable> written = new HashSet<>();

  ConditionReader(OclContext ocl, Findings findings) {
    this.ocl = ocl;
    this.findings = findings;
  }

  /** Whether a postcondition read so far changes the attribute, or may. */
  boolean isWritten(DataVariable attribute) {
    return written.contains(attribute)
        || unread.stream().anyMatch(post -> post.attributes().contains(attribute.name()));
  }

  /** {@code fallback} names a guard that has no words of its own. */
  Condition guard(Constraint guard, List<DataVariable> scope, String fallback) {
    OpaqueText text = OpaqueText.of(guard.getSpecification());
    if (text.isOcl()) {
      return new Condition(text.oneLine(), orNamed("guard", text, guard.getSpecification(), scope));
    }
    String name = StringUtils.firstNonBlank(text.oneLine(), UmlFile.name(guard), fallback);
    return name.matches("true|false")
        ? new Condition(name, Constant.of(name.equals("true")))
        : named(name);
  }

  static Condition named(String name) {
    return new Condition(
        name, new Ref(new DataVariable(DataVariable.Role.CONDITION, name, Sort.BOOLEAN), 0));
  }

  private SmtTerm orNamed(String role, OpaqueText text, EObject holder, List<DataVariable> scope) {
    try {
      return read(text, holder, scope, false);
    } catch (BadInputException e) {
      findings.read(
          place(e),
          "the %s [%s] is read as a named condition, which the test fakes: %s"
              .formatted(role, text.oneLine(), cause(e)));
      return named(text.oneLine()).term();
    }
  }

  private SmtTerm read(OpaqueText text, EObject holder, List<DataVariable> scope, boolean post) {
    if (!text.isOcl()) {
      throw UmlFile.error(holder, "it is not OCL");
    }
    return ocl.condition(text.body(), holder, scope, post);
  }

  static Position place(BadInputException failure) {
    return failure.position().orElseThrow(() -> failure);
  }

  static String cause(BadInputException failure) {
    return failure.getMessage().substring((place(failure) + ": ").length());
  }

  /** A condition that holds or fails between steps, when no collaborator is being asked. */
  SmtTerm statePredicate(OpaqueText text, EObject holder) {
    return ocl.attributes()
        .attempt(
            () -> {
              SmtTerm term = read(text, holder, List.of(), false);
              for (Ref ref : term.refs()) {
                if (ref.variable().isFaked()) {
                  throw UmlFile.error(
                      holder,
                      "it reads '"
                          + ref.variable().name()
                          + "', which is faked, and has no value between steps");
                }
              }
              return term;
            });
  }

  List<Condition> invariants(List<Constraint> constraints, String owner) {
    String role = "invariant of " + owner;
    return each(
        constraints,
        role,
        (text, holder) -> {
          try {
            return statePredicate(text, holder);
          } catch (BadInputException e) {
            findings.leaveOut(
                place(e),
                "the %s [%s] is left out, and no test checks it: %s"
                    .formatted(role, text.oneLine(), cause(e)));
            return Constant.TRUE;
          }
        });
  }

  Optional<DataVariable> result(Operation operation) {
    return Optional.ofNullable(operation.getReturnResult())
        .flatMap(
            result ->
                ocl.ecore().variable(DataVariable.Role.RESULT, UmlFile.name(operation), result));
  }

  Effect contract(Operation operation, List<DataVariable> scope) {
    String owner = UmlFile.name(operation);
    List<DataVariable> withResult = Lists.concat(scope, result(operation).stream().toList());
    Set<String> changed = new HashSet<>();
    List<Condition> pre =
        new ArrayList<>(preconditions(operation.getPreconditions(), owner, scope));
    List<Condition> post =
        new ArrayList<>(postconditions(operation.getPostconditions(), owner, withResult, changed));
    Optional<OclContext.Source> body = OclContext.body(operation);
    if (body.isPresent()) {
      OpaqueText text = new OpaqueText(body.get().text(), true);
      String role = "body of " + owner;
      post.add(
          new Condition(
              role + ": " + text.oneLine(),
              orUnread(role, text, changed, () -> ocl.returned(body.get(), withResult))));
    } else if (operation.getBodyCondition() != null) {
      findings.leaveOut(
          UmlFile.position(operation.getBodyCondition()),
          "the body of " + owner + " is not OCL, and is left out");
    }
    for (Behavior method : operation.getMethods()) {
      // One that a transition or a state owns is read where it runs.
      if (method.getOwner() instanceof Classifier) {
        pre.addAll(preconditions(method.getPreconditions(), owner, scope));
        // The OCL body of a query's method is its result, and has been read.
        post.addAll(
            operation.isQuery()
                ? postconditions(method.getPostconditions(), owner, withResult, changed)
                : promises(method, owner, withResult, changed));
      }
    }
    return effect(pre, post, changed);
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
    Set<String> changed = new HashSet<>(specified.unread());
    pre.addAll(preconditions(behavior.getPreconditions(), owner, scope));
    post.addAll(promises(behavior, owner, scope, changed));
    if (post.isEmpty()) {
      unspecified.add(UmlFile.position(behavior));
    }
    return effect(pre, post, changed);
  }

  /** A behaviour's own postconditions, and its body if that is OCL. */
  private List<Condition> promises(
      Behavior behavior, String owner, List<DataVariable> scope, Set<String> changed) {
    List<Condition> post =
        new ArrayList<>(postconditions(behavior.getPostconditions(), owner, scope, changed));
    OpaqueText.ocl(behavior)
        .ifPresent(
            text ->
                post.add(
                    new Condition(
                        owner + ": " + text.oneLine(),
                        orUnread(
                            owner, text, changed, () -> promise(owner, text, behavior, scope)))));
    return post;
  }

  /**
   * Names what a do-activity promises, and gives the attributes that it may change. It may be null.
   */
  Set<String> unfollowed(Behavior activity, String owner) {
    if (activity == null) {
      return Set.of();
    }
    List<Constraint> post = new ArrayList<>(activity.getPostconditions());
    if (activity.getSpecification() instanceof Operation operation) {
      post.addAll(operation.getPostconditions());
    }
    BadInputException cause = UmlFile.error(activity, "no test can tell when it ends");
    return Stream.concat(
            post.stream().map(rule -> OpaqueText.of(rule.getSpecification())),
            OpaqueText.ocl(activity).stream())
        .flatMap(text -> leaveUnread("postcondition of the " + owner, text, cause).stream())
        .collect(Collectors.toSet());
  }

  /**
   * A part that speaks only of what is faked could not fail, and would only bind the test's data.
   */
  private SmtTerm promise(String role, OpaqueText text, EObject holder, List<DataVariable> scope) {
    SmtTerm whole = read(text, holder, scope, true);
    List<SmtTerm> parts = ocl.frame().conjuncts(whole).toList();
    List<SmtTerm> faked =
        Lists.filter(
            parts,
            part ->
                part.refs().stream().anyMatch(ref -> ref.variable().isFaked())
                    && part.refs().stream().noneMatch(ref -> ref.version() == 1));
    if (faked.isEmpty()) {
      return whole;
    }
    String names =
        faked.stream()
            .flatMap(part -> part.refs().stream())
            .map(Ref::variable)
            .filter(DataVariable::isFaked)
            .map(DataVariable::name)
            .distinct()
            .collect(Collectors.joining(", "));
    findings.leaveOut(
        UmlFile.position(holder),
        "what the %s [%s] says of %s is left out, and no test checks it: that is faked"
            .formatted(role, text.oneLine(), names));
    return parts.stream().filter(part -> !faked.contains(part)).reduce(Constant.TRUE, SmtTerm::and);
  }

  /** The effect of a protocol transition. */
  Effect effect(Constraint postcondition, List<DataVariable> scope) {
    Set<String> changed = new HashSet<>();
    return effect(
        List.of(),
        postconditions(List.of(postcondition), "the transition", scope, changed),
        changed);
  }

  /** Says what is missing, once it is known which attributes the tests follow. */
  void report(Set<DataVariable> attributes) {
    for (Unread post : unread) {
      String changed =
          attributes.stream()
              .map(DataVariable::name)
              .distinct()
              .filter(post.attributes()::contains)
              .collect(Collectors.joining(", "));
      String outcome =
          changed.isEmpty()
              ? "no test checks it"
              : "so is every step that runs it, as it may change " + changed;
      findings.leaveOut(
          place(post.cause()),
          "%s is left out, and %s: %s".formatted(post.what(), outcome, cause(post.cause())));
    }
    if (!attributes.isEmpty()) {
      unspecified.forEach(
          where ->
              findings.read(
                  where,
                  "this behaviour has no OCL postcondition, and is taken to change no attribute"));
    }
  }

  private Effect effect(List<Condition> pre, List<Condition> post, Set<String> unreadChanges) {
    Set<DataVariable> changed = new LinkedHashSet<>();
    for (Condition condition : post) {
      Stream<DataVariable> results =
          condition.term().refs().stream()
              .map(Ref::variable)
              .filter(variable -> variable.role() == DataVariable.Role.RESULT);
      Stream.concat(ocl.frame().written(condition.term()), results)
          .forEach(variable -> changed.addAll(variable.parts()));
    }
    written.addAll(changed);
    return new Effect(pre, ocl.frame().withoutSymmetry(post), changed, unreadChanges);
  }

  private List<Condition> preconditions(
      List<Constraint> constraints, String owner, List<DataVariable> scope) {
    String role = "precondition of " + owner;
    return each(constraints, role, (text, holder) -> orNamed(role, text, holder, scope));
  }

  private List<Condition> postconditions(
      List<Constraint> constraints, String owner, List<DataVariable> scope, Set<String> changed) {
    String role = "postcondition of " + owner;
    return each(
        constraints,
        role,
        (text, holder) -> orUnread(role, text, changed, () -> promise(role, text, holder, scope)));
  }

  /** If the reading fails, adds to {@code changed} the attributes that the text may change. */
  private SmtTerm orUnread(
      String role, OpaqueText text, Set<String> changed, Supplier<SmtTerm> reading) {
    try {
      return reading.get();
    } catch (BadInputException e) {
      changed.addAll(leaveUnread(role, text, e));
      return Constant.TRUE;
    }
  }

  /** Gives the attributes that the postcondition may change. */
  private Set<String> leaveUnread(String role, OpaqueText text, BadInputException cause) {
    Set<String> names =
        NAME_AFTER
            .matcher(text.body())
            .results()
            .map(MatchResult::group)
            .collect(Collectors.toSet());
    EClass self = ocl.ecore().self();
    // A query or a derived attribute may stand for any other.
    boolean indirect =
        self.getEOperations().stream().map(EOperation::getName).anyMatch(names::contains)
            || self.getEStructuralFeatures().stream()
                .anyMatch(
                    feature ->
                        names.contains(feature.getName())
                            && ocl.ecore().property(feature).isDerived());
    Set<String> attributes =
        self.getEStructuralFeatures().stream()
            .filter(feature -> !ocl.ecore().property(feature).isReadOnly())
            .map(EStructuralFeature::getName)
            .filter(name -> indirect || names.contains(name))
            .collect(Collectors.toSet());
    unread.add(new Unread(cause, "the " + role + " [" + text.oneLine() + "]", attributes));
    return attributes;
  }

  private List<Condition> each(
      List<Constraint> constraints, String role, BiFunction<OpaqueText, EObject, SmtTerm> reading) {
    List<Condition> conditions = new ArrayList<>();
    for (Constraint constraint : constraints) {
      OpaqueText text = OpaqueText.of(constraint.getSpecification());
      if (text.body().isBlank()) {
        findings.leaveOut(
            UmlFile.position(constraint),
            "the %s [%s] is empty, and is left out".formatted(role, UmlFile.name(constraint)));
      } else {
        conditions.add(
            new Condition(
                role + ": " + text.oneLine(), reading.apply(text, constraint.getSpecification())));
      }
    }
    return conditions;
  }
}
