package org.tracts.init;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Helper;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Span;
import org.tracts.atl.ast.TypeName;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.model.Classifiers;
import org.tracts.collect.Lists;
import org.tracts.engine.atl.AtlTransformation;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.tract.Tract;

/** What a tract's ATL module says of its source. Without a module it says nothing. */
record ModuleQueries(Tract tract, Optional<AtlProgram> program) {
  static ModuleQueries of(Tract tract) {
    return new ModuleQueries(
        tract,
        tract
            .transformation()
            .filter(AtlTransformation.class::isInstance)
            .map(atl -> ((AtlTransformation) atl).program(tract))
            .map(plain -> plain.metered(plain.units())));
  }

  Metamodel source() {
    return tract.source().metamodel();
  }

  Metamodel target() {
    return tract.target().orElseThrow().metamodel();
  }

  /** Whether a source object can be of both classes. */
  boolean overlap(EClass one, EClass other) {
    return source().concreteClasses().stream()
        .anyMatch(type -> one.isSuperTypeOf(type) && other.isSuperTypeOf(type));
  }

  /** The class of an expression's value or elements, where it is certain. */
  Optional<EClass> classOf(Expr expression) {
    return program.flatMap(atl -> atl.classOf(expression));
  }

  /** Of an expression in the module, without white space. */
  String text(Expr expression) {
    Span span = expression.span();
    return program
        .orElseThrow()
        .module()
        .text()
        .substring(span.start(), span.end())
        .replaceAll("\\s", "");
  }

  /** The rules that extend one directly. */
  List<Rule> children(Rule parent) {
    String name = parent.name().text();
    return Lists.filter(
        rules(), rule -> rule.parent().filter(it -> it.text().equals(name)).isPresent());
  }

  /**
   * Whether the module links an object that it makes to those of another model, as a trace does:
   * through a reference to a class of another of its metamodels or, if it has several outputs, to
   * any object.
   */
  boolean linksModels() {
    Unit module = program.orElseThrow().module();
    Set<String> words = Set.copyOf(List.of(module.text().replaceAll("--.*", "").split("\\W+")));
    for (Rule.Target element : rules().stream().flatMap(rule -> rule.targets().stream()).toList()) {
      Classifiers own = program.get().metamodels().get(element.type().metamodel().text());
      for (EReference link :
          eClass(element.type()).stream()
              .flatMap(type -> type.getEAllReferences().stream())
              .toList()) {
        EClass type = link.getEReferenceType();
        boolean foreign =
            type.getName().equals("EObject")
                ? module.outputs().size() > 1
                : !own.roots().contains(EcoreUtil.getRootContainer(type))
                    && program.get().metamodels().values().stream()
                        .anyMatch(
                            other -> other.roots().contains(EcoreUtil.getRootContainer(type)));
        if (foreign && !link.isContainment() && words.contains(link.getName())) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether two outputs have one metamodel, so that no class tells them apart. */
  boolean hasTwinOutputs() {
    List<Unit.ModelDeclaration> outputs =
        program.map(atl -> atl.module().outputs()).orElse(List.of());
    return outputs.stream().map(output -> output.metamodel().text()).distinct().count()
        < outputs.size();
  }

  /** The metamodel of each of the module's inputs. */
  private Stream<Classifiers> inputs() {
    return program.stream()
        .flatMap(
            atl ->
                atl.module().inputs().stream()
                    .map(input -> atl.metamodels().get(input.metamodel().text())));
  }

  /** How many different metamodels the inputs have; one without a module. */
  long inputMetamodels() {
    return Math.max(1, inputs().map(Classifiers::roots).distinct().count());
  }

  /** How many of the inputs have the metamodel of a class. */
  int inputsWith(EClass type) {
    return (int) Math.max(1, inputs().filter(input -> input.contains(type)).count());
  }

  List<Helper> helpers() {
    return program.stream()
        .flatMap(atl -> atl.units().stream())
        .flatMap(unit -> unit.helpers().stream())
        .toList();
  }

  List<Rule> rules() {
    return program.map(atl -> atl.module().rules()).orElse(List.of());
  }

  /** The matched rules that take one source object. */
  List<Rule> matchedRules() {
    return rules().stream()
        .filter(
            rule ->
                rule.kind() == Rule.Kind.MATCHED
                    && rule.sources().size() == 1
                    && sourceClass(rule.sources().get(0).type()).isPresent())
        .toList();
  }

  /** Every expression in a rule, at any depth. */
  static List<Expr> expressions(Rule rule) {
    return rule.expressions().stream().flatMap(top -> top.descendants().stream()).toList();
  }

  List<Expr> expressions() {
    return Stream.concat(
            rules().stream().flatMap(rule -> expressions(rule).stream()),
            helpers().stream().flatMap(helper -> helper.body().descendants().stream()))
        .toList();
  }

  Optional<EClass> eClass(TypeName type) {
    return type instanceof TypeName.OfModel named
        ? program
            .map(atl -> atl.metamodels().get(named.metamodel().text()))
            .flatMap(metamodel -> metamodel.find(named.name().text()))
            .filter(EClass.class::isInstance)
            .map(EClass.class::cast)
        : Optional.empty();
  }

  Optional<EClass> sourceClass(TypeName type) {
    return eClass(type).filter(source()::contains);
  }

  /** The stored features of the source that an expression may read, if it is a navigation. */
  List<EStructuralFeature> features(Expr expression) {
    if (!(expression instanceof Expr.Navigation navigation)) {
      return List.of();
    }
    Optional<EClass> known = classOf(navigation.source());
    return source().concreteClasses().stream()
        .filter(type -> known.map(wide -> wide.isSuperTypeOf(type)).orElse(true))
        .flatMap(
            type ->
                Stream.ofNullable(type.getEStructuralFeature(navigation.property().text()))
                    .filter(feature -> Features.isStored(type, feature)))
        .distinct()
        .toList();
  }

  /** The stored features of the source that the module may read. */
  List<EStructuralFeature> readFeatures() {
    return expressions().stream().flatMap(each -> features(each).stream()).distinct().toList();
  }

  /** The concrete classes of the source, in one list for each metamodel of the module's inputs. */
  List<List<EClass>> inputClasses() {
    List<Classifiers> inputs = inputs().toList();
    return List.copyOf(
        Lists.groupBy(
                source().concreteClasses(),
                type ->
                    IntStream.range(0, inputs.size())
                        .filter(i -> inputs.get(i).find(type.getName()).orElse(null) == type)
                        .findFirst()
                        .orElse(0))
            .values());
  }

  /** The first enumeration, of the source or else of the target, that has the literal. */
  Optional<EEnum> enumeration(String literal) {
    return Stream.concat(Stream.of(tract.source()), tract.target().stream())
        .flatMap(side -> side.metamodel().packages().stream())
        .flatMap(pack -> pack.getEClassifiers().stream())
        .flatMap(
            type ->
                type instanceof EEnum kind && kind.getEEnumLiteral(literal) != null
                    ? Stream.of(kind)
                    : Stream.empty())
        .findFirst();
  }

  static Optional<BigDecimal> number(Expr expression) {
    if (expression instanceof Expr.IntegerLiteral literal) {
      return Optional.of(BigDecimal.valueOf(literal.value()));
    } else if (expression instanceof Expr.RealLiteral literal && Double.isFinite(literal.value())) {
      return Optional.of(BigDecimal.valueOf(literal.value()));
    }
    return expression instanceof Expr.Call call
            && call.notation() == Expr.Notation.PREFIX
            && call.operation().text().equals("-")
        ? number(call.source()).map(BigDecimal::negate)
        : Optional.empty();
  }
}
