package org.tracts.source.stored;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.TextFile;
import org.tracts.judge.Judge;
import org.tracts.model.Model;
import org.tracts.plan.Corpus;
import org.tracts.regression.OutputLocator;
import org.tracts.regression.SuiteFile;
import org.tracts.regression.ValidSource;
import org.tracts.sampling.ScopeJson;
import org.tracts.sampling.ValueChanges;
import org.tracts.scope.ScopeCheck;
import org.tracts.suite.Fairness;
import org.tracts.suite.Status;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.suite.Validity;
import org.tracts.tract.Fingerprint;
import org.tracts.tract.PopulationName;
import org.tracts.tract.Term;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;

/** A suite to replay. Its files are input like any other, so none of them is taken on trust. */
public final class StoredSuite {
  private static final Pattern MODEL = Pattern.compile("models(/\\w[\\w.-]{0,99}){1,8}\\.xmi");

  private static final double ROUNDING = 1e-6;
  private static final int NAMED = 3;

  private final Tract tract;
  private final Path file;
  private final Suite suite;
  private final ValueChanges changes;
  private final boolean outdated;

  /** {@code path} is a {@code suite.json} or leads to one. */
  public StoredSuite(Tract given, Path path) {
    file = OutputLocator.find(path, given.name(), Suite.FILE).toAbsolutePath();
    suite = SuiteFile.read(file);
    outdated = !suite.inputsHash().equals(given.inputsHash());
    if (outdated && !canOutlive(given)) {
      throw error(
          "the invariants, scope, terms or weights have changed since this suite was drawn; "
              + SuiteFile.REDRAW);
    }
    // The first release had no other population, and its tracts name none.
    if (suite.method().drawsIndependently()
        && !ScopeJson.isOfFirstRelease(suite.scope())
        && !suite.population().equals(given.population().name())) {
      throw error(
          "this suite's population is %s, and the tract's is now %s; give --population %s, or %s"
              .formatted(
                  suite.population(),
                  given.population().name(),
                  suite.population(),
                  SuiteFile.REDRAW));
    }
    tract =
        suite.population().equals(PopulationName.UNIFORM.name())
            ? given.uniform()
            : given.drawnFrom(PopulationName.of(suite.population()), given.scope());
    if (!outdated
        && !suite
            .scope()
            .path(ScopeJson.EXAMPLES)
            .asText()
            .equals(tract.scope().examples().digest())) {
      throw error("the examples have changed since this suite was drawn; " + SuiteFile.REDRAW);
    }
    changes =
        outdated
            ? new ValueChanges(List.of(), List.of())
            : ValueChanges.since(suite.scope(), tract.scope());
    if (!changes.ofContract().isEmpty()) {
      throw error(
          "the OCL now gives "
              + changes.ofContract().get(0)
              + " other default values than when this suite was drawn, so it could miss a failure; "
              + SuiteFile.REDRAW);
    }

    require(
        Math.abs(suite.strata().stream().mapToDouble(Stratum::weight).sum() - 1) < ROUNDING,
        "the weights of its strata do not add up to 1");
    Set<String> ids = new HashSet<>();
    suite.strata().forEach(stratum -> check(stratum, ids));
    if (suite.drawCount() == 0) {
      throw error("this is a plan, with no draws; draw them with 'tracts sample'");
    }
    if (!outdated
        && !suite.method().listsClasses()
        && !suite.hasCounterexamples()
        && !Corpus.agreesWith(tract, suite)) {
      throw error(
          "the corpus gives other weights than when this suite was drawn; " + SuiteFile.REDRAW);
    }
  }

  /**
   * Whether it is the source side that has changed, as far as the suite can tell, and its strata
   * still have a meaning.
   */
  private boolean canOutlive(Tract given) {
    Set<String> terms = Set.copyOf(Lists.map(given.terms(), Term::name));
    return !suite.scope().path(ScopeJson.SOURCE).asText().equals(Fingerprint.ofSource(given))
        && suite.strata().stream()
            .filter(stratum -> !stratum.draws().isEmpty())
            .allMatch(
                stratum ->
                    suite.hasCounterexamples()
                        ? stratum.validity().isValid() || stratum.validity().applyTo(given) != given
                        : stratum.terms().keySet().equals(terms));
  }

  /** Whether the source's metamodel or invariants have changed since it was drawn. */
  public boolean isOutdated() {
    return outdated;
  }

  /** Why a draw of an outdated suite cannot be run, if it cannot. */
  public Optional<String> whyStale(Stratum stratum, String path) {
    return ValidSource.whyNot(
        stratum.validity().applyTo(tract), file.resolveSibling(path), model(stratum, path));
  }

  private List<String> terms() {
    return suite.hasCounterexamples()
        ? List.of(Validity.TERM)
        : tract.terms().stream().map(Term::name).toList();
  }

  private void check(Stratum stratum, Set<String> ids) {
    String name = "stratum " + stratum.id();
    require(ids.add(stratum.id()), name + " is listed twice");
    require(stratum.weight() >= 0, name + " has a negative weight");
    require(
        stratum.undrawn() >= 0 && stratum.trials() >= 0,
        name + " has an impossible count of undrawn models");
    require(
        stratum.validity().isValid() || stratum.validity().applyTo(tract) != tract,
        name + " names no invariant of the tract");
    require(
        stratum.status() == Status.FEASIBLE || stratum.draws().isEmpty(),
        name + " has draws, and is not feasible");
    require(
        stratum.status() != Status.INFEASIBLE || stratum.weight() == 0,
        name + " is empty, and has weight");
    require(
        stratum.terms().keySet().equals(Set.copyOf(terms()))
            || stratum.status() == Status.UNKNOWN && stratum.terms().isEmpty(),
        name + " has other terms than the tract");
    for (String path : stratum.draws()) {
      require(
          MODEL.matcher(path).matches(), "the draw '" + path + "' is no .xmi file under models/");
    }
  }

  /** The suite under this tract's name. Draws that someone has changed are not fair. */
  public Suite suite() {
    List<String> notes = new ArrayList<>(suite.notes());
    List<String> changed = changes.others();
    if (!changed.isEmpty()) {
      notes.add(
          "This suite was drawn from other default values of "
              + String.join(", ", changed.subList(0, Math.min(NAMED, changed.size())))
              + (changed.size() > NAMED ? " and " + (changed.size() - NAMED) + " more" : "")
              + ", and speaks for those; 'tracts sample' draws from today's.");
    }
    List<Stratum> strata = new ArrayList<>();
    Set<String> copied =
        suite.digests().isEmpty() && !outdated
            ? CopiedDraws.strata(tract, suite, file.getParent())
            : Set.of();
    for (Stratum stratum : suite.strata()) {
      int draws = stratum.trials();
      boolean edited =
          copied.contains(stratum.id())
              || !suite.method().mayFallShort() && draws > 0 && draws != stratum.planned()
              || !suite.digests().isEmpty()
                  && !stratum.digest(file.getParent()).equals(suite.digests().get(stratum.id()));
      require(
          !suite.method().listsClasses()
              || !edited && Set.copyOf(stratum.draws()).size() == stratum.planned(),
          "stratum " + stratum.id() + " has not all its classes");
      if (edited) {
        notes.add(
            "Stratum "
                + stratum.id()
                + " was edited after it was drawn, so its draws may not be fair.");
      }
      strata.add(
          edited || outdated ? stratum.drawn(stratum.draws(), Fairness.UNCONFIRMED) : stratum);
    }
    return suite.renamed(tract.name()).with(strata, notes.stream().distinct().toList());
  }

  /**
   * A draw's XMI, once it is known to be valid, in scope and in its stratum, unless the suite is
   * outdated. Threads may share this.
   */
  public byte[] model(Stratum stratum, String path) {
    Path model = file.resolveSibling(path);
    try {
      if (Files.exists(model) && !model.toRealPath().startsWith(file.getParent().toRealPath())) {
        throw new BadInputException(
            Position.of(model), "a link leads this draw out of the suite's folder");
      }
    } catch (IOException e) {
      throw new BadInputException(Position.of(model), "cannot be read: " + e);
    }
    byte[] bytes = TextFile.bytes(model, Limit.XML_BYTES);
    if (outdated) {
      return bytes;
    }
    Model source =
        ValidSource.read(stratum.validity().applyTo(tract), model, bytes, SuiteFile.REDRAW);
    List<String> faults = new ArrayList<>(ScopeCheck.breachesOfStored(tract.scope(), source));
    List<TermValue> values =
        suite.hasCounterexamples() ? List.of() : new Judge(tract).classify(source);
    for (int i = 0; i < values.size(); i++) {
      String term = tract.terms().get(i).name();
      if (!values.get(i).toString().equals(stratum.terms().get(term).asText())) {
        faults.add(term + " is " + values.get(i));
      }
    }
    if (!faults.isEmpty()) {
      throw new BadInputException(
          Position.of(model),
          "this model does not belong to stratum "
              + stratum.id()
              + " ("
              + faults.get(0)
              + "); restore it, or "
              + SuiteFile.REDRAW);
    }
    return bytes;
  }

  private void require(boolean holds, String otherwise) {
    if (!holds) {
      throw SuiteFile.damaged(file, otherwise);
    }
  }

  private BadInputException error(String message) {
    return new BadInputException(Position.of(file), message);
  }
}
