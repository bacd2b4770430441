package org.tracts.machines.uml;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.uml2.uml.AnyReceiveEvent;
import org.eclipse.uml2.uml.Behavior;
import org.eclipse.uml2.uml.BehavioredClassifier;
import org.eclipse.uml2.uml.Classifier;
import org.eclipse.uml2.uml.Constraint;
import org.eclipse.uml2.uml.Element;
import org.eclipse.uml2.uml.Feature;
import org.eclipse.uml2.uml.Operation;
import org.eclipse.uml2.uml.ProtocolTransition;
import org.eclipse.uml2.uml.State;
import org.eclipse.uml2.uml.StateMachine;
import org.eclipse.uml2.uml.Trigger;
import org.tracts.collect.Lists;
import org.tracts.input.Position;
import org.tracts.machines.chart.Condition;
import org.tracts.machines.chart.Effect;
import org.tracts.machines.chart.Event;
import org.tracts.machines.chart.Findings;
import org.tracts.machines.chart.Statechart;
import org.tracts.machines.chart.StatechartValidator;
import org.tracts.machines.chart.Transition;
import org.tracts.machines.chart.Vertex;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.SmtTerm;
import org.tracts.machines.uml.ExpandedMachine.TransitionCopy;

/** Reads a state machine and its class from a Papyrus or Eclipse UML2 file. */
public final class UmlReader {
  /** A machine of a file, not yet read. */
  public static final class Source {
    private final StateMachine machine;
    private final List<Consumer<Findings>> ofFile;

    private Source(StateMachine machine, List<Consumer<Findings>> ofFile) {
      this.machine = machine;
      this.ofFile = ofFile;
    }

    /** Its own name, and then those of its owners, inside out. */
    public List<String> names() {
      return Lists.concat(
          List.of(name(machine)), Lists.map(machine.allNamespaces(), UmlFile::name));
    }

    /** {@code elements} is the most that a test lets a collection have. */
    public Statechart read(int elements, Findings findings) {
      ofFile.forEach(finding -> finding.accept(findings));
      return new UmlReader(machine, elements, findings).read();
    }
  }

  private final Classifier owner;
  private final ExpandedMachine expanded;
  private final AttributeReader attributes;
  private final OclContext ocl;
  private final ConditionReader conditions;
  private final EventReader events;
  private final Findings findings;
  private final Set<TransitionCopy> sketched;

  private UmlReader(StateMachine machine, int elements, Findings findings) {
    this.findings = findings;
    owner = owner(machine);
    expanded = new ExpandedMachine(machine, name(machine), findings);
    sketched = SketchedMachine.waiting(expanded.transitionCopies());
    EcoreView ecore = new EcoreView(owner, elements);
    attributes = new AttributeReader(ecore);
    ocl = new OclContext(ecore, attributes, findings);
    conditions = new ConditionReader(ocl, findings);
    events = new EventReader(ecore, conditions, findings);
  }

  /** The machines of this name, or else all that are no other's submachine. */
  public static List<Source> machines(Path file, Optional<String> name) {
    List<Consumer<Findings>> ofFile = new ArrayList<>();
    BiConsumer<Position, String> passedOver =
        (where, fault) -> ofFile.add(findings -> findings.add(where, fault));
    return Lists.map(
        UmlFile.machines(file, name, passedOver), machine -> new Source(machine, ofFile));
  }

  private static Classifier owner(StateMachine machine) {
    return machine.getOwner() instanceof BehavioredClassifier context ? context : machine;
  }

  private static String name(StateMachine machine) {
    return StringUtils.firstNonBlank(
        UmlFile.name(machine), UmlFile.name(owner(machine)), "Machine");
  }

  private Statechart read() {
    if (!sketched.isEmpty()) {
      findings.read(
          expanded.root().position(),
          expanded.root()
              + " has no trigger, and could not run on completion alone. It is read as a sketch: each transition from a state that has no guard waits for an event of its own name, or for 'SOURCE to TARGET'");
    }
    GuardReader guards = new GuardReader(expanded, conditions, events, findings);
    Map<TransitionCopy, Effect> effects = new HashMap<>();
    for (TransitionCopy copy : expanded.transitionCopies()) {
      copy.triggers().forEach(events::prepare);
      effects.put(
          copy,
          copy.element() instanceof ProtocolTransition protocol
                  && protocol.getPostCondition() != null
              ? conditions.effect(protocol.getPostCondition(), guards.scope(copy))
              : conditions.effect(copy.element().getEffect(), "effect", guards.scope(copy)));
    }
    expanded.states().forEach((vertex, state) -> vertex.setBehaviors(behaviors(vertex, state)));

    // Only now is it known which attributes the machine writes, and change events depend on that.
    expanded.states().forEach(this::defer);
    Map<TransitionCopy, List<Event>> triggers = triggers();
    List<Transition> dangling = new ArrayList<>();
    for (TransitionCopy copy : expanded.transitionCopies()) {
      Transition transition =
          new Transition(
              copy.source(),
              copy.target(),
              kind(copy),
              triggers.get(copy),
              guards.of(copy, triggers::get),
              effects.get(copy),
              UmlFile.position(copy.element()));
      Vertex.connect(transition);
      if (copy.dangling()) {
        dangling.add(transition);
      }
    }

    List<Condition> invariants = invariants();
    Map<DataVariable, SmtTerm> initial = attributes.initialValues(ocl, findings);
    Statechart chart =
        new Statechart(
            expanded.root(),
            expanded.vertices(),
            events.all(),
            initial,
            invariants,
            ocl.comparisons());
    StatechartValidator.check(chart, dangling, findings);
    conditions.report(initial.keySet());
    return chart;
  }

  private Transition.Kind kind(TransitionCopy copy) {
    Transition.Kind kind =
        Transition.Kind.valueOf(copy.element().getKind().getName().toUpperCase(Locale.ROOT));
    if (kind == Transition.Kind.INTERNAL
        && !copy.dangling()
        && (copy.source() != copy.target() || !copy.source().isState())) {
      findings.read(
          UmlFile.position(copy.element()),
          copy + " is internal, but does not stay in one state, and is read as external");
      return Transition.Kind.EXTERNAL;
    }
    return kind;
  }

  /**
   * The constraints of the class. Others of the machine or the class that have no role are named.
   */
  private List<Condition> invariants() {
    List<Classifier> types = Lists.concat(List.of(owner), owner.allParents());
    Set<Constraint> rules = new LinkedHashSet<>();
    for (Classifier type : types) {
      rules.addAll(type.getOwnedRules());
      if (!UmlFile.isThere(type)) {
        findings.leaveOut(
            UmlFile.position(owner),
            "what '%s' inherits from %s is left out, with its invariants: that cannot be found"
                .formatted(UmlFile.name(owner), UmlFile.link(owner, type)));
      }
    }
    EcoreUtil.getRootContainer(owner)
        .eAllContents()
        .forEachRemaining(
            element -> {
              if (element instanceof Constraint rule && !hasRole(rule)) {
                rules.add(rule);
              }
            });
    List<Condition> invariants = new ArrayList<>();
    for (Constraint rule : rules) {
      Optional<Classifier> type =
          types.stream().filter(one -> isInvariantOf(one, rule)).findFirst();
      if (type.isPresent()) {
        invariants.addAll(conditions.invariants(List.of(rule), UmlFile.name(type.get())));
      } else if (Stream.concat(Stream.of(rule.getOwner()), rule.getConstrainedElements().stream())
          .anyMatch(element -> concerns(element, types))) {
        String text =
            StringUtils.defaultIfBlank(
                OpaqueText.of(rule.getSpecification()).oneLine(), UmlFile.name(rule));
        findings.leaveOut(
            UmlFile.position(rule),
            "the constraint ["
                + text
                + "] is left out: it is no guard, no condition of an operation or effect, and no invariant of a state or of the class");
      }
    }
    return invariants;
  }

  /**
   * A constraint that is attached to a state, a transition or an operation need not always hold.
   */
  private static boolean isInvariantOf(Classifier type, Constraint rule) {
    List<Element> about = rule.getConstrainedElements();
    if (rule.getOwner() != type) {
      return about.equals(List.of(type));
    }
    return !(type instanceof Behavior machine && isConditionOf(machine, rule))
        && about.stream()
            .noneMatch(
                element ->
                    element instanceof org.eclipse.uml2.uml.Vertex
                        || element instanceof org.eclipse.uml2.uml.Transition
                        || element instanceof Operation);
  }

  private boolean concerns(Element element, List<Classifier> types) {
    return EcoreUtil.isAncestor(expanded.machines(), element)
        || types.contains(element instanceof Feature ? element.getOwner() : element);
  }

  private static boolean hasRole(Constraint rule) {
    EObject holder = rule.eContainer();
    return holder instanceof Operation operation
            && (operation.getPreconditions().contains(rule)
                || operation.getPostconditions().contains(rule)
                || operation.getBodyCondition() == rule)
        || holder instanceof State state && state.getStateInvariant() == rule
        || holder instanceof org.eclipse.uml2.uml.Transition transition
            && transition.getGuard() == rule
        || holder instanceof ProtocolTransition protocol && protocol.getPostCondition() == rule
        || holder instanceof Behavior behavior
            && !(holder instanceof StateMachine)
            && isConditionOf(behavior, rule);
  }

  private static boolean isConditionOf(Behavior behavior, Constraint rule) {
    return behavior.getPreconditions().contains(rule)
        || behavior.getPostconditions().contains(rule);
  }

  private Vertex.Behaviors behaviors(Vertex vertex, State state) {
    if (state.getDoActivity() != null) {
      findings.add(
          vertex.position(),
          "the do-activity of " + vertex + " is taken to end at once and to change nothing");
    }
    return new Vertex.Behaviors(
        conditions.invariants(Stream.ofNullable(state.getStateInvariant()).toList(), vertex.name()),
        conditions
            .effect(state.getEntry(), "entry of " + vertex.name(), List.of())
            .alsoChanging(
                conditions.unfollowed(state.getDoActivity(), "do-activity of " + vertex.name())),
        conditions.effect(state.getExit(), "exit of " + vertex.name(), List.of()),
        List.of());
  }

  private void defer(Vertex vertex, State state) {
    if (!state.getDeferrableTriggers().isEmpty()) {
      findings.add(vertex.position(), vertex + " defers events, and no test sends them there");
      Vertex.Behaviors own = vertex.behaviors();
      List<Event> deferred = events(state.getDeferrableTriggers(), "deferred in " + vertex.name());
      vertex.setBehaviors(
          new Vertex.Behaviors(own.invariants(), own.entry(), own.exit(), deferred));
    }
  }

  private Map<TransitionCopy, List<Event>> triggers() {
    Map<TransitionCopy, List<Event>> named = new LinkedHashMap<>();
    for (TransitionCopy copy : expanded.transitionCopies()) {
      if (copy.triggers().size() < copy.element().getTriggers().size()) {
        findings.read(
            UmlFile.position(copy.element()), "the trigger of " + copy + " is read as the start");
      }
      named.put(
          copy,
          sketched.contains(copy)
              ? List.of(events.plain(Event.Kind.SIGNAL, copy.name()))
              : events(copy.triggers(), copy.name()));
    }
    Map<TransitionCopy, List<Event>> all = new HashMap<>(named);
    for (TransitionCopy copy : named.keySet()) {
      if (copy.triggers().stream()
          .anyMatch(trigger -> trigger.getEvent() instanceof AnyReceiveEvent)) {
        // It takes every message for which its source has no other transition.
        List<Event> others =
            Lists.filter(
                events.all(),
                event ->
                    (event.kind() == Event.Kind.SIGNAL || event.kind() == Event.Kind.CALL)
                        && named.keySet().stream()
                            .noneMatch(
                                other ->
                                    other.source() == copy.source()
                                        && named.get(other).contains(event)));
        all.put(copy, Lists.concat(named.get(copy), others));
      }
    }
    return all;
  }

  private List<Event> events(List<Trigger> triggers, String fallback) {
    Predicate<DataVariable> external =
        attribute -> !conditions.isWritten(attribute) && !attributes.isReadOnly(attribute);
    return Lists.map(triggers, trigger -> events.of(trigger, external, fallback));
  }
}
