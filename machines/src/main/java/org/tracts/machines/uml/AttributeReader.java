package org.tracts.machines.uml;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.math3.fraction.BigFraction;
import org.eclipse.uml2.uml.Property;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Spelling;
import org.tracts.machines.chart.Findings;
import org.tracts.machines.term.CollectionSort;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtTerm;
import org.tracts.machines.term.SmtValue;
import org.tracts.machines.term.Sort;
import org.tracts.machines.term.SymbolicCollection;

/** The attributes that the machine's OCL mentions. */
final class AttributeReader {
  private final EcoreView ecore;
  private final Map<DataVariable, Property> used = new LinkedHashMap<>();

  AttributeReader(EcoreView ecore) {
    this.ecore = ecore;
  }

  Optional<DataVariable> use(Property property) {
    Optional<DataVariable> attribute =
        ecore.variable(DataVariable.Role.ATTRIBUTE, UmlFile.name(property), property);
    attribute.ifPresent(variable -> used.put(variable, property));
    return attribute;
  }

  /** Reads some OCL. If that fails, what it mentioned does not count as used. */
  <T> T attempt(Supplier<T> reading) {
    Set<DataVariable> before = Set.copyOf(used.keySet());
    try {
      return reading.get();
    } catch (BadInputException e) {
      used.keySet().retainAll(before);
      throw e;
    }
  }

  boolean isReadOnly(DataVariable attribute) {
    return used.get(attribute.whole()).isReadOnly();
  }

  /** Each one's default value, or else the value that a test sets. */
  Map<DataVariable, SmtTerm> initialValues(OclContext ocl, Findings findings) {
    Map<DataVariable, SmtTerm> values = new LinkedHashMap<>();
    for (DataVariable attribute : List.copyOf(used.keySet())) {
      Property property = used.get(attribute);
      OpaqueText text = OpaqueText.of(property.getDefaultValue());
      List<DataVariable> parts = attribute.parts();
      parts.forEach(part -> values.put(part, new Ref(part.setting(), 0)));
      if (text.body().isBlank()
          && !(attribute.sort().equals(Sort.STRING)
              && OpaqueText.isString(property.getDefaultValue()))) {
        continue;
      }
      Optional<List<Constant>> given =
          plain(text, attribute, property)
              .map(List::of)
              .or(() -> computed(text, attribute, property, ocl));
      if (given.isEmpty()) {
        findings.read(
            UmlFile.position(property.getDefaultValue()),
            "the default of attribute '%s' is no constant of its type, but '%s', so the test chooses its value%s"
                .formatted(
                    attribute.name(),
                    text.oneLine(),
                    Spelling.hint(text.oneLine(), attribute.sort().literals())));
        continue;
      }
      if (attribute.isSize()) {
        requireRoom(attribute, given.get().size() - 1, property);
      }
      for (int i = 0; i < parts.size(); i++) {
        Sort sort = parts.get(i).sort();
        values.put(
            parts.get(i),
            i < given.get().size()
                ? new Constant(sort, given.get().get(i).value())
                : Constant.zero(sort));
      }
    }
    return values;
  }

  private static void requireRoom(DataVariable attribute, int count, Property property) {
    CollectionSort sort = attribute.part().orElseThrow().collection();
    if (count > (sort.isCut() ? sort.bound() : sort.upper())) {
      throw UmlFile.error(
          property.getDefaultValue(),
          "the default of attribute '%s' has %s elements, which is more than %s allows"
              .formatted(
                  attribute.name(), count, sort.isCut() ? "--elements" : "its multiplicity"));
    }
  }

  private static Optional<Constant> plain(
      OpaqueText given, DataVariable attribute, Property property) {
    String text = given.body().strip();
    Sort sort = attribute.sort();
    if (attribute.isSize()) {
      return Optional.of(Constant.of(0)).filter(none -> text.matches("\\{\\s*}|\\[\\s*]"));
    }
    if (sort.equals(Sort.STRING)) {
      return OpaqueText.isString(property.getDefaultValue())
          ? Optional.of(Constant.of(given.body()))
          : Optional.of(text)
              .filter(quoted -> quoted.matches("\"[^\"\\\\]*\""))
              .map(quoted -> Constant.of(StringUtils.strip(quoted, "\"")));
    }
    List<String> literals = sort.equals(Sort.BOOLEAN) ? List.of("false", "true") : sort.literals();
    int index = literals.indexOf(text.replaceFirst(".*::", ""));
    if (index >= 0) {
      return Optional.of(new Constant(sort, new BigFraction(index)));
    }
    boolean number =
        sort.isNumber()
            && text.matches(
                sort.equals(Sort.REAL) ? "-?\\d+(\\.\\d+)?([eE][-+]?\\d{1,2})?" : "-?\\d{1,15}");
    return number ? Optional.of(Constant.of(new BigDecimal(text))) : Optional.empty();
  }

  /** The value of OCL that reads nothing: one constant, or a collection's size and its elements. */
  private Optional<List<Constant>> computed(
      OpaqueText text, DataVariable attribute, Property property, OclContext ocl) {
    Set<DataVariable> before = Set.copyOf(used.keySet());
    try {
      SmtValue value = ocl.value(text.body(), property.getDefaultValue(), List.of(), false);
      List<SmtTerm> terms =
          value instanceof SymbolicCollection many
              ? Lists.concat(
                  List.of(many.size()), Lists.map(many.entries(), SymbolicCollection.Entry::value))
              : List.of((SmtTerm) value);
      List<DataVariable> parts = attribute.parts();
      boolean fits =
          value instanceof SymbolicCollection == attribute.isSize()
              && IntStream.range(0, terms.size())
                  .allMatch(
                      i -> fits(terms.get(i), parts.get(Math.min(i, parts.size() - 1)).sort()));
      return fits ? Optional.of(Lists.map(terms, Constant.class::cast)) : Optional.empty();
    } catch (BadInputException unreadable) {
      return Optional.empty();
    } finally {
      used.keySet().retainAll(before);
    }
  }

  private static boolean fits(SmtTerm term, Sort sort) {
    return term instanceof Constant
        && (term.sort().equals(sort) || term.sort().equals(Sort.INTEGER) && sort.equals(Sort.REAL));
  }
}
