package org.tracts.machines.uml;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.math3.fraction.BigFraction;
import org.eclipse.uml2.uml.Property;
import org.tracts.input.Spelling;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtTerm;
import org.tracts.machines.term.Sort;

/** The attributes that the machine's OCL mentions. */
final class AttributeReader {
  private final EcoreView ecore;
  private final Map<DataVariable, Property> used = new LinkedHashMap<>();

  AttributeReader(EcoreView ecore) {
    this.ecore = ecore;
  }

  Optional<DataVariable> use(Property property) {
    String name = UmlFile.name(property);
    Optional<DataVariable> attribute =
        ecore.sort(property).map(sort -> new DataVariable(DataVariable.Role.ATTRIBUTE, name, sort));
    attribute.ifPresent(variable -> used.put(variable, property));
    return attribute;
  }

  boolean isReadOnly(DataVariable attribute) {
    return used.get(attribute).isReadOnly();
  }

  /** Each one's default value, or else the value that a test sets. */
  Map<DataVariable, SmtTerm> initialValues() {
    Map<DataVariable, SmtTerm> values = new LinkedHashMap<>();
    for (DataVariable attribute : used.keySet()) {
      Property property = used.get(attribute);
      String text = OpaqueText.of(property.getDefaultValue()).body().strip();
      SmtTerm setting = new Ref(attribute.setting(), 0);
      values.put(attribute, text.isEmpty() ? setting : constant(text, attribute, property));
    }
    return values;
  }

  private static Constant constant(String text, DataVariable attribute, Property property) {
    Sort sort = attribute.sort();
    List<String> literals = sort.equals(Sort.BOOLEAN) ? List.of("false", "true") : sort.literals();
    int index = literals.indexOf(text.replaceFirst(".*::", ""));
    if (index >= 0) {
      return new Constant(sort, new BigFraction(index));
    }
    if (sort.isNumber()
        && text.matches(
            sort.equals(Sort.REAL) ? "-?\\d+(\\.\\d+)?([eE][-+]?\\d{1,2})?" : "-?\\d{1,15}")) {
      return new Constant(sort, Constant.of(new BigDecimal(text)).value());
    }
    throw UmlFile.error(
        property.getDefaultValue(),
        "the default of attribute '%s' must be a plain value of its type, not '%s'%s"
            .formatted(attribute.name(), text, Spelling.hint(text, literals)));
  }
}
