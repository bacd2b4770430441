package org.tracts.init;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Helper;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Statement;
import org.tracts.atl.ast.TypeName;
import org.tracts.atl.ast.Variable;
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
    return Stream.of(
            rule.guard().stream(),
            rule.variables().stream().map(Variable::value),
            rule.targets().stream()
                .flatMap(target -> target.forEach().stream())
                .map(Rule.ForEach::collection),
            rule.targets().stream()
                .flatMap(target -> target.bindings().stream())
                .map(Rule.Binding::value),
            rule.block().stream().flatMap(ModuleQueries::expressions))
        .flatMap(part -> part)
        .flatMap(top -> top.descendants().stream())
        .toList();
  }

  private static Stream<Expr> expressions(Statement statement) {
    if (statement instanceof Statement.Block block) {
      return block.statements().stream().flatMap(ModuleQueries::expressions);
    } else if (statement instanceof Statement.If choice) {
      return Stream.concat(
          Stream.of(choice.condition()),
          Stream.concat(Stream.of(choice.then()), choice.otherwise().stream())
              .flatMap(ModuleQueries::expressions));
    } else if (statement instanceof Statement.For loop) {
      return Stream.concat(Stream.of(loop.collection()), expressions(loop.body()));
    }
    return Stream.of(
        statement instanceof Statement.Assign assignment
            ? assignment.value()
            : ((Statement.Evaluate) statement).expression());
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
    Optional<EClass> known = program.flatMap(atl -> atl.classOf(navigation.source()));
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
    List<Classifiers> inputs =
        program.stream()
            .flatMap(
                atl ->
                    atl.module().inputs().stream()
                        .map(input -> atl.metamodels().get(input.metamodel().text())))
            .toList();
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
