package org.tracts.ocl.document;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EParameter;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.ETypedElement;
import org.tracts.builtin.BuiltIn;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.input.Setting;
import org.tracts.input.TextFile;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.Invariant;
import org.tracts.ocl.OclText;
import org.tracts.ocl.Side;
import org.tracts.ocl.document.BrokenDefinitions.Broken;
import org.tracts.ocl.document.BrokenDefinitions.Weight;
import org.tracts.ocl.parser.BuiltInProperties;
import org.tracts.ocl.parser.ClassLookup;
import org.tracts.ocl.parser.DecimalAnalysis;
import org.tracts.ocl.parser.ExpressionParser;
import org.tracts.ocl.parser.Namespace;
import org.tracts.ocl.parser.Token;
import org.tracts.ocl.parser.TokenizedText;

/**
 * Reads all the OCL of a tract. Helpers may be used before they are defined and across files, so
 * the texts are added first and {@link #compile} then checks them together. It reports every error
 * at once.
 */
public final class OclReader {
  /** It is embedded if it stands in a metamodel. */
  private record Pending(Declaration declaration, List<Invariant> into, boolean embedded) {
    /** The last side of the namespace that has the context class. */
    Side side() {
      Map<Side, Metamodel> sides = declaration.namespace().sides();
      return sides.keySet().stream()
          .filter(side -> sides.get(side).contains(declaration.context()))
          .max(Comparator.naturalOrder())
          .orElse(sides.keySet().iterator().next());
    }

    Pending as(Declaration other) {
      return new Pending(other, into, embedded);
    }

    Declaration.Implementation implementation() {
      return (Declaration.Implementation) declaration;
    }

    /** Of several for one member, the highest counts: a file's, and a derivation over an init. */
    int rank() {
      return (implementation().initial() ? 0 : 2) + (embedded ? 0 : 1);
    }
  }

  private record Read(Invariant invariant, Pending from) {}

  private final Definitions definitions = new Definitions();
  private final Map<Side, Metamodel> sides = new EnumMap<>(Side.class);
  private final Map<Side, List<String>> unchecked = new EnumMap<>(Side.class);
  private final List<Pending> pending = new ArrayList<>();
  private final BrokenDefinitions broken = new BrokenDefinitions();
  private final ComputabilityCheck computable = new ComputabilityCheck(definitions, sides, broken);
  private final OclErrors errors = new OclErrors();
  private final Skips skips = new Skips();
  private final EClass tract = Invariant.wholeModel("Tract");
  private final Consumer<String> notes;
  private final Documents documents;
  private final ExpressionParser parser;

  /** {@code notes} hears of what is read but has no effect. */
  public OclReader(Metamodel source, Optional<Metamodel> target, Consumer<String> notes) {
    this(source, target, notes, path -> TextFile.read(path, StandardCharsets.UTF_8, "save it so"));
  }

  /** {@code files} reads the files that are listed or imported. */
  public OclReader(
      Metamodel source,
      Optional<Metamodel> target,
      Consumer<String> notes,
      Function<Path, TextFile> files) {
    this.notes = notes;
    this.documents = new Documents(files, notes, errors::add);
    sides.put(Side.SOURCE, source);
    target.ifPresent(metamodel -> sides.put(Side.TARGET, metamodel));
    this.parser = new ExpressionParser(sides, definitions);
    BuiltInProperties.declare(sides, tract, parser.root(), definitions);
  }

  /** Adds the OCL inside a side's metamodel. {@link #compile} puts its invariants {@code into}. */
  public void addEmbedded(Side side, List<Invariant> into) {
    EmbeddedDeclarations.read(sides.get(side), side, notes)
        .forEach(found -> pending.add(new Pending(found, into, true)));
    for (BuiltIn kind : sides.get(side).builtIns()) {
      documents.add(
          kind.ocl(), parser.namespace(side), found -> pending.add(new Pending(found, into, true)));
    }
  }

  /** Adds a file about one side. A USE file that is the metamodel has given its OCL already. */
  public void add(Path file, Side side, List<Invariant> into) {
    if (!sides.get(side).files().contains(file.toAbsolutePath().normalize())) {
      documents.add(
          file, parser.namespace(side), found -> pending.add(new Pending(found, into, false)));
    }
  }

  /** Adds a file that relates the two sides. */
  public void addRelating(Path file, List<Invariant> into) {
    documents.add(
        file,
        new Namespace(sides, Optional.of(tract)),
        found -> pending.add(new Pending(found, into, false)));
  }

  /** Leaves out the invariants of these names. The target's include those that relate the sides. */
  public void skip(Side side, List<Setting> names) {
    skips.list(side, names);
  }

  /**
   * Checks everything added, and fills the lists of invariants. Each of the terms is read by its
   * action, whose error joins the others.
   */
  public Definitions compile(Map<String, Runnable> terms) {
    documents.addImports();
    dropOverruled();
    pending.removeIf(this::isSkippedDerivation);
    HelperDeclarations helpers = new HelperDeclarations(sides, parser, definitions, broken);
    for (Declaration.BrokenDefinition one : all(Declaration.BrokenDefinition.class)) {
      Weight weight = one.isHelper() ? Weight.ERROR_UNLESS_SKIPPING : Weight.ERROR;
      broken.add(new Broken(one.context(), one.name(), false, weight, one.error()));
    }
    all(Declaration.Stray.class).forEach(stray -> errors.add(stray.error()));
    helpers.declare(all(Declaration.Helper.class));
    Map<EStructuralFeature, List<Pending>> held = heldDerivations();
    Set<EStructuralFeature> declaredDerived =
        held.keySet().stream().filter(EStructuralFeature::isDerived).collect(Collectors.toSet());
    held.entrySet().removeIf(entry -> stateAsInvariants(entry.getKey(), entry.getValue()));
    helpers.define();
    for (Pending next : pending) {
      if (next.declaration() instanceof Declaration.Implementation given) {
        helpers.define(
            given, next.embedded() || given.initial() ? Weight.NOTE : Weight.ERROR_UNLESS_SKIPPING);
      }
    }
    List<Read> invariants = invariants();
    held.forEach((feature, all) -> hold(feature, all, declaredDerived.contains(feature)));
    DecimalAnalysis.mark(parser.parsed(), definitions);
    invariants.forEach(this::accept);
    terms.forEach(this::term);
    sides.keySet().forEach(this::findUnchecked);
    broken.all().forEach(this::report);
    skips.unknown().forEach(errors::add);
    errors.throwIfAny(skips);
    return definitions;
  }

  /**
   * The invariants that a side's metamodel declares and for which neither it nor a file of that
   * side has OCL, as {@code Class::name}. Call it after {@link #compile}.
   */
  public List<String> unchecked(Side side) {
    return unchecked.get(side);
  }

  /** The names of the invariants that are left out. Call it after {@link #compile}. */
  public List<String> skipped(Side side) {
    return skips.skipped(side);
  }

  /** Reads an expression about the source model as a whole, once the helpers are compiled. */
  public Expression query(OclText text) {
    Namespace namespace = parser.namespace(Side.SOURCE);
    Expression query = whole(text, parser.lookup(namespace, namespace.wholeModel().type()));
    computable.require(query);
    DecimalAnalysis.mark(definitions.reachable(query), definitions);
    return query;
  }

  /** Reads an expression about one source object, with {@code variables} in scope. */
  public Expression about(
      EClass context, List<EParameter> variables, boolean postcondition, OclText text) {
    ClassLookup names = parser.lookup(parser.namespace(Side.SOURCE), context);
    names.allowAtPre(postcondition);
    variables.forEach(variable -> names.declare(variable.getName(), parser.type(variable)));
    return whole(text, names);
  }

  private Expression whole(OclText text, ClassLookup names) {
    List<Token> tokens = TokenizedText.strictly(text);
    if (tokens.isEmpty()) {
      throw text.error(0, "expected an OCL expression");
    }
    try {
      return parser.parse(text, tokens, names);
    } catch (BadInputException e) {
      throw broken.cause(e, tokens);
    }
  }

  private <T extends Declaration> List<T> all(Class<T> kind) {
    return pending.stream()
        .map(Pending::declaration)
        .filter(kind::isInstance)
        .map(kind::cast)
        .toList();
  }

  /** Parses the invariants that are not skipped. */
  private List<Read> invariants() {
    List<Pending> stated =
        Lists.filter(pending, next -> next.declaration() instanceof Declaration.Constraint);
    List<Declaration.Constraint> constraints = all(Declaration.Constraint.class);
    List<String> names = InvariantNames.distinct(constraints);
    List<Read> read = new ArrayList<>();
    for (int i = 0; i < constraints.size(); i++) {
      Declaration.Constraint constraint = constraints.get(i);
      String name = names.get(i);
      Side side = constraint.namespace().skippedUnder();
      String own = constraint.name();
      String[] aliases =
          own.isEmpty()
              ? new String[0]
              : new String[] {own, constraint.context().getName() + "::" + own};
      if (skips.covers(side, name, aliases)) {
        continue;
      }
      if (constraint instanceof Declaration.BrokenInvariant unreadable) {
        errors.inInvariant(unreadable.error(), name, side);
      } else if (constraint instanceof Declaration.Invariant declared) {
        try {
          for (SubmodelExtents.Instance one : new SubmodelExtents(sides).instances(declared)) {
            Invariant parsed =
                new InvariantParser(parser, one.invariant()).parse(one.prefix() + name);
            read.add(new Read(parsed, stated.get(i)));
          }
        } catch (BadInputException e) {
          List<Token> tokens = new ArrayList<>(declared.body());
          declared.message().ifPresent(message -> tokens.addAll(message.tokens()));
          errors.inInvariant(broken.cause(e, tokens), name, side);
        }
      }
    }
    return read;
  }

  private void accept(Read read) {
    try {
      computable.require(read.invariant().body());
      read.from().into().add(read.invariant());
    } catch (BadInputException e) {
      errors.inInvariant(
          e, read.invariant().name(), read.from().declaration().namespace().skippedUnder());
    }
  }

  private void term(String name, Runnable read) {
    try {
      read.run();
    } catch (BadInputException e) {
      errors.inTerm(e, name);
    }
  }

  private void report(Broken definition) {
    Weight weight = definition.weight();
    if (weight == Weight.NONE) {
      return;
    }
    if (weight == Weight.ERROR) {
      errors.add(definition.error());
    }
    if (errors.has(definition.error())
        || weight == Weight.ERROR_UNLESS_SKIPPING && skips.isEmpty()) {
      errors.inDefinition(definition.error(), definition.name());
    } else {
      notes.accept(
          "%s (no constraint calls '%s', and it is left without a value)"
              .formatted(definition.error().getMessage(), definition.name()));
    }
  }

  private void findUnchecked(Side side) {
    Set<Map.Entry<EClassifier, String>> stated =
        all(Declaration.Constraint.class).stream()
            .filter(given -> given.side() == side)
            .map(given -> Map.entry(given.context(), given.name()))
            .collect(Collectors.toSet());
    unchecked.put(
        side,
        EmbeddedDeclarations.unchecked(sides.get(side), stated).stream()
            .filter(name -> !skips.covers(side, name, name.substring(name.lastIndexOf(':') + 1)))
            // The validator of its generated classes checks them.
            .filter(name -> sides.get(side).builtIn().isEmpty())
            .toList());
  }

  /** The derivation of a stored feature is a constraint on it. */
  private boolean isSkippedDerivation(Pending next) {
    return next.declaration() instanceof Declaration.Implementation derivation
        && derivation.member() instanceof EStructuralFeature feature
        && StoredDerivations.isHeld(feature)
        && !feature.isDerived()
        && skips.covers(derivation.namespace().skippedUnder(), StoredDerivations.name(derivation));
  }

  /** The derivations of the features that model files hold. */
  private Map<EStructuralFeature, List<Pending>> heldDerivations() {
    Map<EStructuralFeature, List<Pending>> held = new LinkedHashMap<>();
    for (Pending next : pending) {
      if (next.declaration() instanceof Declaration.Implementation derivation
          && derivation.member() instanceof EStructuralFeature feature
          && StoredDerivations.isHeld(feature)) {
        held.computeIfAbsent(feature, key -> new ArrayList<>()).add(next);
      }
    }
    return held;
  }

  /** Replaces the derivations of a feature that is drawn, and tells whether it is one. */
  private boolean stateAsInvariants(EStructuralFeature feature, List<Pending> derivations) {
    if (!StoredDerivations.isDrawn(feature, Lists.map(derivations, Pending::implementation))) {
      boolean required = feature.isRequired() && !feature.isDerived();
      for (Pending next : derivations) {
        if (required && next.declaration().context() == feature.getEContainingClass()) {
          pending.add(next.as(StoredDerivations.presence(next.implementation(), next.side())));
        }
      }
      return false;
    }
    for (Pending next : derivations) {
      Declaration.Implementation derivation = next.implementation();
      Side side = next.side();
      Declaration invariant;
      try {
        ClassLookup lookup = parser.lookup(derivation.namespace(), derivation.context());
        Expression value = parser.parse(derivation.text(), derivation.value(), lookup);
        parser.requireType(feature, value);
        List<Declaration.Implementation> ofSide =
            derivations.stream()
                .filter(other -> other.side() == side)
                .map(Pending::implementation)
                .toList();
        invariant =
            StoredDerivations.invariant(
                derivation, value.tree().getType(), ofSide, side, sides.get(side));
      } catch (BadInputException e) {
        invariant =
            new Declaration.BrokenInvariant(
                derivation.text(),
                derivation.namespace(),
                derivation.context(),
                side,
                StoredDerivations.name(derivation),
                broken.cause(e, derivation.body()));
      }
      pending.set(pending.indexOf(next), next.as(invariant));
    }
    return true;
  }

  /**
   * Has the judge compare a computed feature with what files hold. One that its metamodel calls
   * derived is seldom in a file, so a fault in its OCL counts only if it is called.
   */
  private void hold(EStructuralFeature feature, List<Pending> derivations, boolean derived) {
    try {
      broken.requireNoneBehind(feature, feature.getEContainingClass());
      definitions.bodiesOf(member -> member == feature).forEach(computable::require);
    } catch (BadInputException e) {
      if (derived) {
        notes.accept(
            Metamodel.position(feature)
                + ": the derivation of "
                + Features.name(feature)
                + " cannot be computed, so a value in a model file is not checked");
      } else {
        for (Declaration.Implementation one : Lists.map(derivations, Pending::implementation)) {
          errors.inInvariant(e, StoredDerivations.name(one), one.namespace().skippedUnder());
        }
      }
      return;
    }
    if (StoredDerivations.isSingleValue(feature)) {
      // A default that a file spells out must differ from a value that it leaves out.
      feature.setUnsettable(true);
      feature.setTransient(false);
    }
    derivations.forEach(next -> definitions.hold(feature, !derived && next.side() == Side.TARGET));
  }

  /** A file may say anew what the metamodel's own OCL defines, which the user cannot correct. */
  private void dropOverruled() {
    Function<Pending, Map.Entry<ETypedElement, EClassifier>> key =
        next -> Map.entry(next.implementation().member(), next.declaration().context());
    Predicate<Pending> implementing =
        next -> next.declaration() instanceof Declaration.Implementation;
    BinaryOperator<Pending> higher = BinaryOperator.maxBy(Comparator.comparingInt(Pending::rank));
    Map<Map.Entry<ETypedElement, EClassifier>, Pending> best =
        pending.stream().filter(implementing).collect(Collectors.toMap(key, next -> next, higher));
    pending.removeIf(implementing.and(next -> isOverruled(next, best.get(key.apply(next)))));
  }

  private boolean isOverruled(Pending next, Pending best) {
    if (next.rank() == best.rank()) {
      return false;
    }
    Declaration.Implementation given = best.implementation();
    if (next.embedded() && !best.embedded()) {
      Position place = given.text().positions().apply(given.body().get(0).offset());
      notes.accept(
          place + ": this replaces the metamodel's own OCL for '" + given.member().getName() + "'");
    }
    return true;
  }
}
