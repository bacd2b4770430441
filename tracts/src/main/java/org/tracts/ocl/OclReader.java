package org.tracts.ocl;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.EParameter;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.ETypedElement;
import org.eclipse.emf.ecore.EcoreFactory;
import org.eclipse.ocl.util.TypeUtil;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.input.TextFile;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;

/**
 * Reads all the OCL of a tract. Helpers may be used before they are defined and across files, so
 * the texts are added first and {@link #compile} then checks them together.
 */
public final class OclReader {
  private record Pending(Declaration declaration, Namespace namespace, List<Invariant> into) {
    /** The last side of the namespace that has the context class. */
    Side side() {
      return namespace.sides().keySet().stream()
          .filter(side -> namespace.sides().get(side).contains(declaration.context()))
          .max(Comparator.naturalOrder())
          .orElse(namespace.sides().keySet().iterator().next());
    }
  }

  private final Names root = new Names();
  private final Definitions definitions = new Definitions();
  private final Map<Side, Metamodel> sides = new EnumMap<>(Side.class);
  private final Set<String> members = new HashSet<>();
  private final List<Expression> parsed = new ArrayList<>();
  private final List<Pending> pending = new ArrayList<>();
  private final Map<Declaration, ETypedElement> helpers = new IdentityHashMap<>();
  private final Set<Map.Entry<Position, EClassifier>> declaredAt = new HashSet<>();
  private final Set<Declaration> embedded = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<String, BadInputException> unreadable = new HashMap<>();
  private final Computable computable = new Computable(definitions, sides, unreadable);
  private final EClass tract = Invariant.wholeModel("Tract");
  private final EClass nothing = Invariant.wholeModel("Model");
  private final Consumer<String> notes;
  private final Documents documents;

  /** {@code notes} hears of what is read but has no effect. */
  public OclReader(Metamodel source, Optional<Metamodel> target, Consumer<String> notes) {
    this(source, target, notes, path -> TextFile.read(path, StandardCharsets.UTF_8, "save it so"));
  }

  /** {@code files} reads the files that are imported. */
  public OclReader(
      Metamodel source,
      Optional<Metamodel> target,
      Consumer<String> notes,
      Function<Path, TextFile> files) {
    this.notes = notes;
    this.documents = new Documents(files, notes);
    sides.put(Side.SOURCE, source);
    target.ifPresent(metamodel -> sides.put(Side.TARGET, metamodel));
    for (Metamodel metamodel : sides.values()) {
      for (EClass type : metamodel.classes()) {
        type.getEStructuralFeatures().forEach(feature -> members.add(feature.getName()));
        type.getEOperations().forEach(operation -> members.add(operation.getName()));
      }
    }
    BuiltInProperties.declare(sides, tract, root, definitions);
  }

  /** Adds the OCL inside a side's metamodel. {@link #compile} puts its invariants {@code into}. */
  public void addEmbedded(Side side, List<Invariant> into) {
    for (Declaration declaration : Annotations.read(sides.get(side), side, notes)) {
      pending.add(new Pending(declaration, namespace(side), into));
      embedded.add(declaration);
    }
  }

  /** Adds a file about one side. */
  public void add(TextFile file, Side side, List<Invariant> into) {
    add(file, namespace(side), into);
  }

  /** Adds a file that relates the two sides. */
  public void addRelating(TextFile file, List<Invariant> into) {
    add(file, new Namespace(sides, Optional.of(tract)), into);
  }

  private void add(TextFile file, Namespace namespace, List<Invariant> into) {
    Path path = file.path().toAbsolutePath().normalize();
    if (namespace.tract().isEmpty()
        && namespace.sides().values().stream()
            .anyMatch(metamodel -> metamodel.files().contains(path))) {
      // A USE file that is the metamodel has given its constraints already.
      return;
    }
    documents.add(file, namespace, found -> pending.add(new Pending(found, namespace, into)));
  }

  /** Checks everything added, and fills the lists of invariants. */
  public Definitions compile() {
    documents.addImports();
    pending.removeAll(pending.stream().filter(this::isReplaced).toList());
    List<Pending> untyped = new ArrayList<>();
    for (Pending next : pending) {
      if (next.declaration() instanceof Declaration.Helper helper) {
        members.add(helper.name().name());
        if (helper.type().isEmpty()) {
          untyped.add(next);
        } else {
          declare(helper, next.namespace());
        }
      }
    }
    untyped.forEach(next -> declare((Declaration.Helper) next.declaration(), next.namespace()));
    Set<EStructuralFeature> declaredDerived = new HashSet<>();
    Map<EStructuralFeature, List<Pending>> held = heldDerivations();
    held.keySet().stream().filter(EStructuralFeature::isDerived).forEach(declaredDerived::add);
    held.entrySet().removeIf(entry -> stateAsInvariants(entry.getKey(), entry.getValue()));
    List<Invariant> invariants = new ArrayList<>();
    List<List<Invariant>> homes = new ArrayList<>();
    for (Pending next : pending) {
      if (next.declaration() instanceof Declaration.Invariant invariant) {
        invariants.add(invariant(invariant, next.namespace()));
        homes.add(next.into());
      } else {
        defineOrPostpone(next.declaration(), next.namespace());
      }
    }
    held.forEach((feature, all) -> hold(feature, all, declaredDerived.contains(feature)));
    Decimals.mark(parsed, definitions);
    List<Invariant> named = InvariantNames.distinct(invariants);
    for (int i = 0; i < named.size(); i++) {
      computable.require(named.get(i).body());
      homes.get(i).add(named.get(i));
    }
    return definitions;
  }

  /**
   * The invariants that a side's metamodel declares and for which neither it nor a file of that
   * side has OCL, as {@code Class::name}. Call it after {@link #compile}.
   */
  public List<String> unchecked(Side side) {
    Set<Map.Entry<EClassifier, String>> stated = new HashSet<>();
    for (Pending next : pending) {
      if (next.declaration() instanceof Declaration.Invariant given && given.side() == side) {
        stated.add(Map.entry(given.context(), given.name()));
      }
    }
    return Annotations.unchecked(sides.get(side), stated, notes);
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
    Function<Stream<Pending>, List<Declaration.Implementation>> declared =
        some -> some.map(next -> (Declaration.Implementation) next.declaration()).toList();
    if (!StoredDerivations.isDrawn(feature, declared.apply(derivations.stream()))) {
      return false;
    }
    for (Pending next : derivations) {
      Declaration.Implementation derivation = (Declaration.Implementation) next.declaration();
      Side side = next.side();
      Names names = new Names(root, next.namespace(), derivation.context());
      Expression value = parse(derivation.text(), derivation.value(), names);
      requireType(feature, value);
      Declaration invariant =
          StoredDerivations.invariant(
              derivation,
              value.tree().getType(),
              declared.apply(derivations.stream().filter(other -> other.side() == side)),
              side,
              sides.get(side));
      pending.set(pending.indexOf(next), new Pending(invariant, next.namespace(), next.into()));
    }
    return true;
  }

  /**
   * Has the judge compare a computed feature with what files hold. One that its metamodel calls
   * derived is seldom in a file, so a fault in its OCL counts only if it is called.
   */
  private void hold(EStructuralFeature feature, List<Pending> derivations, boolean derived) {
    try {
      if (unreadable.containsKey(feature.getName()) && !definitions.defines(feature)) {
        throw unreadable.get(feature.getName());
      }
      definitions.bodiesOf(member -> member == feature).forEach(computable::require);
    } catch (BadInputException e) {
      if (!derived) {
        throw e;
      }
      notes.accept(
          Metamodel.position(feature)
              + ": the derivation of "
              + Features.name(feature)
              + " cannot be computed, so a value in a model file is not checked");
      return;
    }
    if (StoredDerivations.isSingleValue(feature)) {
      // A default that a file spells out must differ from a value that it leaves out.
      feature.setUnsettable(true);
      feature.setTransient(false);
    }
    derivations.forEach(next -> definitions.hold(feature, !derived && next.side() == Side.TARGET));
  }

  /** A file may say anew what the metamodel's own OCL defines, which the user cannot mend. */
  private boolean isReplaced(Pending next) {
    if (!(next.declaration() instanceof Declaration.Implementation own && embedded.contains(own))) {
      return false;
    }
    for (Pending other : pending) {
      if (other.declaration() instanceof Declaration.Implementation given
          && given.member() == own.member()
          && given.context() == own.context()
          && !embedded.contains(given)) {
        notes.accept(
            given.text().positions().apply(given.body().get(0).offset())
                + ": this replaces the metamodel's own OCL for '"
                + own.member().getName()
                + "'");
        return true;
      }
    }
    return false;
  }

  /** Reads an expression about the source model as a whole, after {@link #compile}. */
  public Expression query(OclText text) {
    List<Token> tokens = text.tokens();
    if (tokens.isEmpty()) {
      throw text.error(0, "expected an OCL expression");
    }
    Expression query = parse(text, tokens, new Names(root, namespace(Side.SOURCE), nothing));
    computable.require(query);
    Decimals.mark(definitions.reachable(query), definitions);
    return query;
  }

  /** Reads an expression about one source object, with {@code variables} in scope. */
  public Expression about(
      EClass context, List<EParameter> variables, boolean postcondition, OclText text) {
    List<Token> tokens = text.tokens();
    if (tokens.isEmpty()) {
      throw text.error(0, "expected an OCL expression");
    }
    Names names = new Names(root, namespace(Side.SOURCE), context);
    names.allowAtPre(postcondition);
    variables.forEach(variable -> names.declare(variable.getName(), oclType(variable)));
    return parse(text, tokens, names);
  }

  private Invariant invariant(Declaration.Invariant declared, Namespace namespace) {
    Supplier<Names> names = () -> new Names(root, namespace, declared.context());
    Expression body = parse(declared.text(), declared.body(), names.get());
    if (!conforms(body, root.getOCLStandardLibrary().getBoolean())) {
      throw new BadInputException(
          body.position(),
          "an invariant must be Boolean, but this is " + body.tree().getType().getName());
    }
    Optional<Expression> message =
        declared.message().map(given -> parse(given.text(), given.tokens(), names.get()));
    return new Invariant(
        declared.name(), (EClass) declared.context(), declared.side(), body, message);
  }

  private void declare(Declaration.Helper helper, Namespace namespace) {
    Position where = helper.text().positions().apply(helper.name().offset());
    // Two sides with one metamodel may list the same file.
    if (!declaredAt.add(Map.entry(where, helper.context()))) {
      return;
    }
    Names names = new Names(root, namespace, helper.context());
    EOperation operation = EcoreFactory.eINSTANCE.createEOperation();
    for (Declaration.Parameter declared : helper.parameters().orElse(List.of())) {
      EParameter parameter = EcoreFactory.eINSTANCE.createEParameter();
      parameter.setName(declared.name());
      parameter.setEType(type(helper, declared.type(), namespace));
      operation.getEParameters().add(parameter);
      names.declare(declared.name(), parameter.getEType());
    }
    EClassifier type =
        helper.type().isEmpty()
            ? parse(helper.text(), helper.body(), names).tree().getType()
            : type(helper, helper.type(), namespace);
    String name = helper.name().name();
    ETypedElement member = operation;
    if (helper.parameters().isPresent()) {
      operation.setName(name);
      operation.setEType(type);
      root.addHelperOperation(helper.context(), operation);
      definitions.declare(operation, helper.context());
    } else if (helper.context() instanceof EClass owner
        && owner.getEStructuralFeature(name) != null) {
      throw new BadInputException(where, owner.getName() + " has a feature '" + name + "' already");
    } else {
      member = BuiltInProperties.property(helper.context(), name, type, root, definitions);
    }
    helpers.put(helper, member);
  }

  /**
   * A metamodel's own OCL is not the user's to mend, so a fault in it counts only if it is called.
   */
  private void defineOrPostpone(Declaration declaration, Namespace namespace) {
    try {
      define(declaration, namespace);
    } catch (BadInputException e) {
      if (!(declaration instanceof Declaration.Implementation broken
          && embedded.contains(broken))) {
        throw e;
      }
      unreadable.put(broken.member().getName(), e);
      notes.accept(
          e.getMessage()
              + " (no constraint calls '"
              + broken.member().getName()
              + "', and it is left without a value)");
    }
  }

  private void define(Declaration declaration, Namespace namespace) {
    ETypedElement member;
    List<String> parameters;
    List<Token> tokens;
    if (declaration instanceof Declaration.Implementation implementation) {
      member = implementation.member();
      parameters = implementation.parameters();
      tokens = implementation.value();
    } else if (declaration instanceof Declaration.Helper helper && helpers.containsKey(helper)) {
      member = helpers.get(helper);
      parameters =
          helper.parameters().orElse(List.of()).stream().map(Declaration.Parameter::name).toList();
      tokens = helper.body();
    } else {
      return;
    }
    Names names = new Names(root, namespace, declaration.context());
    for (int i = 0; i < parameters.size(); i++) {
      names.declare(parameters.get(i), oclType(((EOperation) member).getEParameters().get(i)));
    }
    Expression body = parse(declaration.text(), tokens, names);
    requireType(member, body);
    Optional<Definition> earlier =
        definitions.add(
            member,
            declaration.context(),
            new Definition.Body(declaration.context(), parameters, body));
    if (earlier.isPresent()
        && !(earlier.get() instanceof Definition.Body same
            && same.expression().position().equals(body.position()))) {
      throw new BadInputException(body.position(), "'" + member.getName() + "' is defined twice");
    }
    if (member instanceof EStructuralFeature feature && !definitions.isHelper(member)) {
      feature.setDerived(true);
      feature.setTransient(true);
    }
  }

  private void requireType(ETypedElement member, Expression body) {
    EClassifier wanted = oclType(member);
    if (member.getEType() != null && !conforms(body, wanted) && !elementsConform(body, wanted)) {
      throw new BadInputException(
          body.position(),
          "'"
              + member.getName()
              + "' is declared "
              + wanted.getName()
              + ", but this is "
              + body.tree().getType().getName());
    }
  }

  private boolean conforms(Expression expression, EClassifier type) {
    return TypeUtil.compatibleTypeMatch(root, expression.tree().getType(), type);
  }

  /** A collection of one kind may define a feature of another; the evaluator converts it. */
  private boolean elementsConform(Expression expression, EClassifier type) {
    return expression.tree().getType() instanceof org.eclipse.ocl.ecore.CollectionType given
        && type instanceof org.eclipse.ocl.ecore.CollectionType wanted
        && TypeUtil.compatibleTypeMatch(root, given.getElementType(), wanted.getElementType());
  }

  private EClassifier oclType(ETypedElement element) {
    return TypeUtil.resolveType(root, root.getUMLReflection().getOCLType(element));
  }

  private EClassifier type(Declaration.Helper helper, List<Token> type, Namespace namespace) {
    List<Token> probe = new ArrayList<>(Tokens.of(type.get(0), "let probe :"));
    probe.addAll(type);
    probe.addAll(Tokens.of(type.get(type.size() - 1), "= null in probe"));
    return parse(helper.text(), probe, new Names(root, namespace, nothing)).tree().getType();
  }

  private Expression parse(OclText text, List<Token> tokens, Names names) {
    Expression expression =
        new Expression(
            Analyzer.parse(
                text, Dialects.toClassic(text, tokens, names.namespace(), members), names),
            text,
            tokens.stream().map(Token::text).collect(Collectors.joining(" ")));
    parsed.add(expression);
    return expression;
  }

  private Namespace namespace(Side side) {
    return new Namespace(Map.of(side, sides.get(side)), Optional.empty());
  }
}
