package org.tracts.tract;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.input.Digest;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Invariant;
import org.tracts.scope.Scope;

/**
 * A tract, read and checked: its files exist and its OCL is well typed. Threads share it.
 *
 * @param name usable as the name of a folder
 * @param reference a second transformation, whose output is the expected one
 * @param corpus the folders of real models that give the weights; empty if the terms give them
 * @param search the most runs of the search, if the tract says
 * @param inputsHash of all that decides which models are valid and in which stratum
 * @param notes what the user should know was read and has no effect
 */
public record Tract(
    String name,
    Path file,
    Contract source,
    Optional<Contract> target,
    List<Invariant> sourceTarget,
    Definitions definitions,
    Optional<Transformation> transformation,
    Optional<Transformation> reference,
    Expectations expectations,
    PopulationName population,
    Scope scope,
    List<Term> terms,
    List<Path> corpus,
    OptionalInt search,
    String inputsHash,
    List<String> notes,
    TestCode code) {

  /** What each result is held against: the target's constraints, then those on both models. */
  public List<Invariant> checks() {
    return Lists.concat(target.map(Contract::all).orElse(List.of()), sourceTarget);
  }

  /**
   * The invariants of either metamodel that exist only as Java code, as {@code Class::name}. No
   * verdict speaks for them.
   */
  public List<String> unchecked() {
    return contracts().flatMap(side -> side.unchecked().stream()).distinct().toList();
  }

  /** The constraints that the tract does not apply, by name. No verdict speaks for them. */
  public List<String> skipped() {
    return contracts().flatMap(side -> side.skipped().stream()).distinct().toList();
  }

  private Stream<Contract> contracts() {
    Stream<Contract> between =
        Stream.concat(transformation.stream(), expectations.inverse().stream())
            .flatMap(program -> program.intermediates().stream())
            .map(Tract::source);
    return Stream.of(Stream.of(source), between, target.stream()).flatMap(each -> each);
  }

  /** The commands that must accept each target. */
  public List<Acceptor> acceptors() {
    return target.map(Contract::acceptors).orElse(List.of());
  }

  /** The same tract with other programs to run. */
  public Tract with(Optional<Transformation> subject, Optional<Transformation> oracle) {
    return new Tract(
        name,
        file,
        source,
        target,
        sourceTarget,
        definitions,
        subject,
        oracle,
        expectations,
        population,
        scope,
        terms,
        corpus,
        search,
        inputsHash,
        notes,
        code);
  }

  /** The same tract with a test's terms and checks in Java. */
  public Tract with(TestCode added) {
    List<String> javaTerms = Lists.map(added.terms(), term -> term.name() + term.values());
    return new Tract(
        name,
        file,
        source,
        target,
        sourceTarget,
        definitions,
        transformation,
        reference,
        expectations,
        population,
        scope,
        terms,
        corpus,
        search,
        javaTerms.isEmpty() ? inputsHash : Digest.of(Lists.concat(List.of(inputsHash), javaTerms)),
        notes,
        added);
  }

  /** The names of its terms, with those in Java last. */
  public List<String> termNames() {
    return Lists.concat(
        Lists.map(terms, Term::name), Lists.map(code.terms(), TestCode.JavaTerm::name));
  }

  /** The tract by which another program is run, and not judged, between two kinds of model. */
  public Tract running(Transformation program, Contract from, Optional<Contract> to) {
    return new Tract(
        name,
        file,
        from,
        to,
        List.of(),
        definitions,
        Optional.of(program),
        Optional.empty(),
        Expectations.NONE,
        population,
        scope,
        terms,
        corpus,
        search,
        inputsHash,
        notes,
        TestCode.NONE);
  }

  /** The tract by which the reference is run. */
  public Optional<Tract> ofReference() {
    return reference.map(program -> running(program, source, target));
  }

  /** The tract by which the inverse is run. */
  public Optional<Tract> ofInverse() {
    return expectations
        .inverse()
        .map(program -> running(program, target.orElseThrow(), Optional.of(source)));
  }

  /** The transformation, the reference and the inverse, as far as it has them. */
  public List<Transformation> programs() {
    return Stream.of(transformation, reference, expectations.inverse())
        .flatMap(Optional::stream)
        .toList();
  }

  /** The same tract in another scope and population. */
  public Tract drawnFrom(PopulationName other, Scope within) {
    return new Tract(
        name,
        file,
        source,
        target,
        sourceTarget,
        definitions,
        transformation,
        reference,
        expectations,
        other,
        within,
        terms,
        corpus,
        search,
        inputsHash,
        notes,
        code);
  }

  /** The same tract as uniform draws and enumeration see it. */
  public Tract uniform() {
    return drawnFrom(PopulationName.UNIFORM, scope.uniform());
  }

  /**
   * The tract whose valid models are those that break this invariant and no other. It has no terms.
   */
  public Tract breaking(Invariant broken) {
    return holding(
        source.invariants().stream().map(each -> each == broken ? each.negation() : each).toList());
  }

  /** The invariant that this tract's models break, if it is one of {@link #breaking}. */
  public Optional<Invariant> broken() {
    return source.invariants().stream().filter(Invariant::negated).findFirst();
  }

  /** The same scope and assumptions with other source invariants, and no terms. */
  public Tract holding(List<Invariant> invariants) {
    Contract other =
        new Contract(
            source.metamodel(),
            invariants,
            source.constraints(),
            source.ignored(),
            source.unchecked(),
            source.skipped());
    return new Tract(
        name,
        file,
        other,
        target,
        sourceTarget,
        definitions,
        transformation,
        reference,
        expectations,
        population,
        scope,
        List.of(),
        List.of(),
        search,
        inputsHash,
        notes,
        new TestCode(List.of(), code.checks(), code.transforms()));
  }

  /** How long its transformation, or one that stands in for it, may take on one model. */
  public Duration timeout() {
    return transformation.map(Transformation::timeout).orElse(Transformation.DEFAULT_TIMEOUT);
  }
}
