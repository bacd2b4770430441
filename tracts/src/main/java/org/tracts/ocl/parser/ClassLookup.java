package org.tracts.ocl.parser;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.EParameter;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.impl.EPackageRegistryImpl;
import org.eclipse.ocl.ecore.EcoreEnvironment;
import org.eclipse.ocl.ecore.EcoreEnvironmentFactory;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.expressions.Variable;
import org.eclipse.ocl.options.ParsingOptions;
import org.eclipse.ocl.types.OCLStandardLibrary;
import org.eclipse.ocl.utilities.TypedElement;
import org.tracts.collect.Lists;
import org.tracts.input.Position;
import org.tracts.model.Metamodel;
import org.tracts.model.Submodel;
import org.tracts.ocl.OclTypes;
import org.tracts.ocl.Side;

/** Eclipse OCL's view of a namespace: classes go by their plain names, in any package. */
public final class ClassLookup extends EcoreEnvironment {
  private static final String LIBRARY = "ocl";

  /** Pivot's supertype of all classes, for which {@code OclAny} stands in. */
  private static final String ELEMENT = "OclElement";

  private final Namespace namespace;
  private final Namespace bothSides;
  private final Opposites opposites;
  private boolean postcondition;

  /** The names in the expression that stand where a value could, and not only a type. */
  private Set<String> values = Set.of();

  private Function<String, Position> positions;
  private Optional<UnaryOperator<String>> staticNames = Optional.empty();

  public ClassLookup() {
    this(Map.of(), new Opposites(Map.of(), end -> end.reference()));
  }

  /** The outermost environment, which holds the helpers. */
  public ClassLookup(Map<Side, Metamodel> sides, Opposites opposites) {
    super(new EcoreEnvironmentFactory(new EPackageRegistryImpl()), null);
    this.opposites = opposites;
    bothSides = new Namespace(sides, Optional.empty());
    namespace = new Namespace(Map.of(), Optional.empty());
    setOption(ParsingOptions.implicitRootClass(this), EcorePackage.Literals.EOBJECT);
    setOption(ParsingOptions.USE_LONG_INTEGERS, true);
    setOption(ParsingOptions.USE_COMPARE_TO_OPERATION, true);
  }

  public ClassLookup(ClassLookup parent, Namespace namespace, EClassifier context) {
    super(parent);
    this.namespace = namespace.near(context);
    this.opposites = parent.opposites;
    this.bothSides = parent.bothSides;
    setSelfVariable(declare(SELF_VARIABLE_NAME, context));
  }

  public Variable<EClassifier, EParameter> declare(String name, EClassifier type) {
    Variable<EClassifier, EParameter> variable = new TypeLattice(this).variable(name, type);
    addElement(name, variable, true);
    return variable;
  }

  public Namespace namespace() {
    return namespace;
  }

  /** Tells it of the expression to come: its {@link #values}, and where it first uses a name. */
  void expect(Set<String> values, Function<String, Position> positions) {
    this.values = values;
    this.positions = positions;
  }

  /** In the body of a static helper, the others of its class go by their plain names. */
  public void findStaticsBy(UnaryOperator<String> names) {
    staticNames = Optional.of(names);
  }

  public void allowAtPre(boolean allowed) {
    postcondition = allowed;
  }

  @Override
  public boolean isInPostcondition(OCLExpression<EClassifier> expression) {
    return postcondition;
  }

  @Override
  public EClassifier lookupClassifier(List<String> path) {
    List<Namespace.Named> found = namespace.find(path);
    if (found.isEmpty() && (path.get(0).equals(LIBRARY) || path.get(0).equals(ELEMENT))) {
      return predefined(path).orElse(null);
    }
    if (found.isEmpty() && path.size() > 2) {
      // A definition that both sides list asks which of all their submodels it is called in.
      found =
          Lists.filter(
              bothSides.find(path),
              one -> one.type() instanceof EClass type && Submodel.of(type) != null);
    }
    return found.size() == 1 && !(path.size() == 1 && isHidden(path.get(0)))
        ? found.get(0).type()
        : null;
  }

  private boolean isHidden(String name) {
    return lookupLocal(name) != null
        || values.contains(name) && lookupImplicitSourceForProperty(name) != null;
  }

  @Override
  public EStructuralFeature lookupProperty(EClassifier owner, String name) {
    EStructuralFeature declared = super.lookupProperty(owner, name);
    if (declared != null) {
      return declared;
    }
    if (owner == null) {
      Variable<EClassifier, EParameter> source = lookupImplicitSourceForProperty(name);
      return source == null ? null : lookupProperty(source.getType(), name);
    }
    if (owner instanceof EClass type) {
      return inSubmodel(type, above -> super.lookupProperty(above, name))
          .or(() -> opposites.find(type, name, positions))
          .or(() -> role(type, name))
          .orElse(null);
    }
    return staticNames.map(names -> super.lookupProperty(owner, names.apply(name))).orElse(null);
  }

  /** What is defined on {@code IN::Node} is inherited by {@code IN::Leaf}. */
  private static <T> Optional<T> inSubmodel(EClassifier type, Function<EClass, T> find) {
    return Submodel.above(type).stream().map(find).filter(Objects::nonNull).findFirst();
  }

  /** Contracts written for USE call a reference {@code feature_Class_Class}, after its two ends. */
  private Optional<EStructuralFeature> role(EClass type, String name) {
    for (EReference reference : type.getEAllReferences()) {
      String from = reference.getEContainingClass().getName();
      String to = reference.getEReferenceType().getName();
      if (name.equals(String.join("_", reference.getName(), from, to))
          || name.equals(String.join("_", reference.getName(), to, from))) {
        return Optional.of(reference);
      }
    }
    return Optional.empty();
  }

  @Override
  public EOperation lookupOperation(
      EClassifier owner, String name, List<? extends TypedElement<EClassifier>> arguments) {
    return staticNames
        .filter(names -> owner != null)
        .map(names -> super.lookupOperation(owner, names.apply(name), arguments))
        .or(() -> Optional.ofNullable(super.lookupOperation(owner, name, arguments)))
        .or(() -> inSubmodel(owner, above -> super.lookupOperation(above, name, arguments)))
        .orElse(null);
  }

  public static Optional<EClassifier> predefined(List<String> path) {
    String name = String.join("::", path.subList(path.get(0).equals(LIBRARY) ? 1 : 0, path.size()));
    OCLStandardLibrary<EClassifier> library = OclTypes.library();
    return Stream.of(
            library.getString(),
            library.getInteger(),
            library.getReal(),
            library.getBoolean(),
            library.getOclAny())
        .filter(type -> type.getName().equals(name.equals(ELEMENT) ? "OclAny" : name))
        .findFirst();
  }
}
