package org.tracts.sampling;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.EObject;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.io.ModelFiles;
import org.tracts.io.XmiResource;
import org.tracts.judge.Judge;
import org.tracts.judge.Violation;
import org.tracts.model.Model;
import org.tracts.scope.ScopeCheck;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;

/** Writes a model as XMI and has the judge look at what a reader of those bytes would get. */
public final class SampleValidator {
  private static final Path NAME = Path.of("model.xmi");

  /**
   * @param model what the judge read from the bytes; null if it could not
   * @param objections by the name of each invariant, term or bound that keeps the model out of the
   *     stratum, what is wrong
   * @param terms the value of each term on the model
   * @param generated the objections of a built-in metamodel's own validator, which has no OCL
   */
  public record Validation(
      byte[] xmi,
      Model model,
      Map<String, String> objections,
      List<TermValue> terms,
      Set<String> generated) {
    /** The objections that the encoder could know of. */
    public Set<String> encodable() {
      return objections.keySet().stream()
          .filter(name -> !generated.contains(name))
          .collect(Collectors.toSet());
    }

    /** The encoder let through a model that the judge turns down, and had no doubt about it. */
    public IllegalStateException disagreement() {
      return new IllegalStateException(
          "the encoder and the judge disagree on a model: "
              + objections.values()
              + "\n"
              + new String(xmi, StandardCharsets.UTF_8));
    }
  }

  private final Tract tract;
  private final Judge judge;

  public SampleValidator(Tract tract) {
    this.tract = tract;
    this.judge = new Judge(tract);
  }

  /** A model that it has written, as the judge gets it. */
  public Model read(byte[] xmi) {
    return ModelFiles.read(tract.source().metamodel(), NAME, xmi);
  }

  public Validation validate(List<EObject> roots, List<TermValue> stratum) {
    return validateAll(List.of(roots), stratum).get(0);
  }

  /** The same for a batch, which goes through each step together. */
  public List<Validation> validateAll(List<List<EObject>> models, List<TermValue> stratum) {
    List<Candidate> batch = Lists.map(models, Candidate::new);
    batch.forEach(Candidate::readBack);
    batch.forEach(Candidate::judge);
    batch.forEach(Candidate::checkScope);
    return Lists.map(batch, candidate -> candidate.classify(stratum));
  }

  private final class Candidate {
    private final Map<String, String> objections = new LinkedHashMap<>();
    private final Set<String> generated = new HashSet<>();
    private final byte[] xmi;
    private Model model;

    Candidate(List<EObject> roots) {
      XmiResource resource = ModelFiles.newSourceResource();
      resource.getContents().addAll(roots);
      try {
        xmi = resource.write(dangling -> objections.put("XMI", dangling));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    void readBack() {
      try {
        model = read(xmi);
      } catch (BadInputException e) {
        throw new Validation(xmi, null, Map.of("XMI", e.getMessage()), List.of(), Set.of())
            .disagreement();
      }
    }

    void judge() {
      for (Violation violation : judge.source(model).violations()) {
        objections.put(violation.name(), violation.message());
        if (violation.kind() == Violation.Kind.CONFORMANCE
            && tract.source().metamodel().builtIn().isPresent()) {
          generated.add(violation.name());
        }
      }
    }

    void checkScope() {
      ScopeCheck.breaches(tract.scope(), model).forEach(breach -> objections.put("scope", breach));
    }

    Validation classify(List<TermValue> stratum) {
      List<TermValue> values = judge.classify(model);
      for (int i = 0; i < stratum.size(); i++) {
        String term = tract.terms().get(i).name();
        if (!values.get(i).equals(stratum.get(i))) {
          objections.put(term, term + " is " + values.get(i) + ", not " + stratum.get(i));
        }
      }
      return new Validation(xmi, model, objections, values, generated);
    }
  }
}
