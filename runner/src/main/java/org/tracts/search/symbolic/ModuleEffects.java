package org.tracts.search.symbolic;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.impl.EClassImpl;
import org.eclipse.emf.ecore.util.EcoreEList;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.ast.AtlDialect;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Helper;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Statement;
import org.tracts.atl.ast.TypeName;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.library.JavaMethods;
import org.tracts.atl.library.StandardLibrary;
import org.tracts.atl.model.Classifiers;
import org.tracts.atl.model.FeatureAccess;
import org.tracts.atl.value.EnumValue;
import org.tracts.atl.value.ThisModule;
import org.tracts.atl.value.Undefined;
import org.tracts.collect.Lists;
import org.tracts.engine.atl.AtlTransformation;
import org.tracts.model.ModelObject;
import org.tracts.model.Submodel;
import org.tracts.tract.Tract;

/** What a module may change while it runs, and which of its objects come from the source model. */
final class ModuleEffects {
  private static final Set<String> READING =
      Set.of("eClass", "eContainer", "eContainingFeature", "eIsSet", "eGet", "contains", "getName");
  private static final Set<String> CHANGING =
      Set.of("add", "addAll", "remove", "removeAll", "retainAll", "clear", "set", "put", "move");
  private static final Set<String> ON_VALUES =
      methods(String.class, Integer.class, Double.class, Boolean.class);
  private static final Set<String> ON_OTHERS =
      methods(
          ModelObject.class,
          EClassImpl.class,
          EcoreEList.class,
          ArrayList.class,
          LinkedHashSet.class,
          HashMap.class,
          Undefined.class,
          EnumValue.class,
          ThisModule.class);
  private static final Set<String> LIBRARY = StandardLibrary.names().collect(Collectors.toSet());

  private final AtlProgram program;
  private final SourceSchema schema;
  private final Set<String> fixedInputs = new HashSet<>();
  private final Set<String> declared = new HashSet<>();
  private final Set<String> assigned = new HashSet<>();
  private final boolean hasGeneratedClasses;
  private boolean opaque;
  private boolean readsByName;

  ModuleEffects(Tract tract, AtlProgram program, SourceSchema schema) {
    this.program = program;
    this.schema = schema;
    hasGeneratedClasses =
        Stream.concat(Stream.of(tract.source()), tract.target().stream())
                .anyMatch(side -> !side.metamodel().builtIns().isEmpty())
            || schema.scope().classes().stream()
                .flatMap(type -> Stream.concat(Stream.of(type), type.getEAllSuperTypes().stream()))
                .anyMatch(type -> type.getInstanceClassName() != null);
    Unit module = program.module();
    if (tract.transformation().orElse(null) instanceof AtlTransformation atl) {
      atl.inputs().forEach((name, file) -> file.ifPresent(fixed -> fixedInputs.add(name)));
      opaque = atl.interModelReferences() && mayTakeSourceObjects();
    }
    program.helpers().forEach(helper -> declared.add(helper.name().text()));
    // A rule's own test of its classes calls this name.
    opaque |= declared.contains("oclIsKindOf");
    opaque |= module.kind() == Unit.Kind.REFINING_MODULE || module.dialect() == AtlDialect.EMFTVM;
    // A path condition does not say which input an object is in.
    opaque |= schema.hasTwinInputs();
    // A copy reads each feature by name, and so any helper that hides one.
    readsByName = module.kind() == Unit.Kind.COPYING_MODULE;
    assigned.addAll(List.of("thisModule.links", "thisModule.col"));
    for (Helper early : EarlyReads.of(program)) {
      assigned.add("thisModule." + early.name().text());
      opaque |= early.context().isPresent();
    }
    schema.scope().classes().stream()
        .flatMap(type -> type.getEAllAttributes().stream())
        .filter(FeatureAccess::holdsNothing)
        .forEach(attribute -> assigned.add(attribute.getName()));

    module.rules().forEach(rule -> declared.add(rule.name().text()));
    module.rules().forEach(this::scan);
    Stream.concat(
            program.helpers().stream().map(Helper::body),
            module.rules().stream().flatMap(RuleSyntax::expressions))
        .flatMap(expression -> expression.descendants().stream())
        .filter(Expr.Call.class::isInstance)
        .forEach(call -> scan((Expr.Call) call));
  }

  private static Set<String> methods(Class<?>... types) {
    return Stream.of(types)
        .flatMap(type -> JavaMethods.names(type).stream())
        .collect(Collectors.toSet());
  }

  /** A binding of a containment, or of a reference with an opposite, changes what it is given. */
  private boolean mayTakeSourceObjects() {
    return program.module().outputs().stream()
        .flatMap(model -> classifiers(model).all().stream())
        .filter(EClass.class::isInstance)
        .flatMap(type -> ((EClass) type).getEReferences().stream())
        .filter(link -> link.isContainment() || link.getEOpposite() != null)
        .anyMatch(link -> !schema.kinds(link.getEReferenceType()).isEmpty());
  }

  private void scan(Rule rule) {
    Set<String> made = new HashSet<>(Lists.map(rule.targets(), target -> target.name().text()));
    made.removeAll(RuleSyntax.assignedVariables(rule));
    RuleSyntax.statements(rule)
        .filter(Statement.For.class::isInstance)
        .forEach(loop -> made.remove(((Statement.For) loop).iterator().text()));
    for (Statement statement : RuleSyntax.statements(rule).toList()) {
      if (statement instanceof Statement.Assign assign
          && assign.target() instanceof Expr.Navigation target) {
        String owner = target.source() instanceof Expr.Reference named ? named.name() : "";
        if (owner.equals("thisModule")) {
          assigned.add("thisModule." + target.property().text());
        } else if (!made.contains(owner)) {
          writes(target.property().text());
        }
      }
    }
    for (Rule.Target target : rule.targets()) {
      for (Expr binding : target.reverseBindings()) {
        if (binding instanceof Expr.Navigation navigation) {
          writes(navigation.property().text());
        } else {
          opaque = true;
        }
      }
    }
  }

  private void scan(Expr.Call call) {
    String name = call.operation().text();
    readsByName |= name.equals("refGetValue");
    // It gives the first element's helper receivers of any class.
    opaque |= name.equals("sum") && declared.contains("+");
    if (name.equals("refSetValue") || name.equals("refUnsetValue")) {
      if (!call.arguments().isEmpty()
          && call.arguments().get(0) instanceof Expr.StringLiteral feature) {
        writes(feature.value());
      } else {
        opaque = true;
      }
    } else if (declared.contains(name)) {
      boolean onModule =
          call.source() instanceof Expr.Reference owner && owner.name().equals("thisModule");
      opaque |= CHANGING.contains(name) && !onModule;
    } else if (!isLibrary(name) && !ON_VALUES.contains(name) && !READING.contains(name)) {
      opaque |= mayBeJavaMethod(name) && !name.equals("resolveTemp");
    }
    opaque |= name.equals("refInvokeOperation");
  }

  /** Notes a write to something that may be a source object, or the module. */
  private void writes(String property) {
    assigned.addAll(List.of(property, "thisModule." + property));
    opaque |=
        schema.scope().classes().stream()
            .anyMatch(type -> type.getEStructuralFeature(property) instanceof EReference);
  }

  static boolean isLibrary(String name) {
    return LIBRARY.contains(name) || name.equals("resolveTemp");
  }

  /** Whether a call that neither a helper nor the library answers may still succeed. */
  boolean mayBeJavaMethod(String name) {
    return hasGeneratedClasses || ON_VALUES.contains(name) || ON_OTHERS.contains(name);
  }

  /** Whether it may rearrange its source, so that none of its values can be told from its text. */
  boolean isOpaque() {
    return opaque;
  }

  /** Whether reflection may evaluate any attribute helper. */
  boolean readsByName() {
    return readsByName;
  }

  boolean mayAssignFeature(String name) {
    return assigned.contains(name);
  }

  boolean mayAssignField(String name) {
    return assigned.contains("thisModule." + name);
  }

  private Classifiers classifiers(Unit.ModelDeclaration model) {
    return program.metamodels().get(model.metamodel().text());
  }

  Optional<EClassifier> classifier(TypeName type) {
    return type instanceof TypeName.OfModel named
        ? Optional.ofNullable(program.metamodels().get(named.metamodel().text()))
            .flatMap(all -> all.find(named.name().text()))
        : Optional.empty();
  }

  /** The class of the source metamodel that a type names. */
  Optional<EClass> sourceClass(TypeName type) {
    return classifier(type)
        .filter(EClass.class::isInstance)
        .map(EClass.class::cast)
        .filter(found -> !opaque && schema.contains(found));
  }

  /** Whether an input has all of the source's objects of a class. Several inputs may share them. */
  boolean hasAll(String model, EClass type) {
    return !fixedInputs.contains(model)
        && schema.exactly(type).stream()
            .map(Submodel::of)
            .allMatch(home -> home == null || home.name().equals(model))
        && program.module().inputs().stream().anyMatch(input -> input.name().text().equals(model));
  }

  /** Whether all that an element of {@code from} matches is in the source model. */
  boolean matchesSourceOnly(Rule.Source element, EClass matched) {
    return element.type() instanceof TypeName.OfModel type
        && (element.models().isEmpty()
                ? program.module().inputs().stream()
                    .filter(input -> input.metamodel().text().equals(type.metamodel().text()))
                    .map(Unit.ModelDeclaration::name)
                : element.models().stream())
            .allMatch(model -> hasAll(model.text(), matched));
  }

  /** Whether the source model, and no other, has the instances of a class. */
  boolean isOnlyInSource(EClass type) {
    return schema.scope().metamodel().builtIns().isEmpty()
        && type.getEPackage() != EcorePackage.eINSTANCE
        && program.module().models().stream()
            .filter(model -> classifiers(model).contains(type))
            .map(model -> hasAll(model.name().text(), type))
            .distinct()
            .toList()
            .equals(List.of(true));
  }
}
