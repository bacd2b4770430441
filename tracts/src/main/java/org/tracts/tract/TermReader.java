package org.tracts.tract;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.math3.fraction.BigFraction;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EEnum;
import org.tracts.input.Limit;
import org.tracts.input.Setting;
import org.tracts.input.Spelling;
import org.tracts.ocl.Dialect;
import org.tracts.ocl.Expression;
import org.tracts.ocl.OclText;
import org.tracts.ocl.OclTypes;
import org.tracts.ocl.document.OclReader;

/** Reads one entry under {@code terms}. */
final class TermReader {
  private static final Pattern BIN =
      Pattern.compile("(-?\\d{1,18})?(\\s*\\.\\.\\s*(?:(-?\\d{1,18})|\\*)?)?");

  private TermReader() {}

  static Term read(Setting.Entry entry, OclReader ocl) {
    Setting.Mapping keys =
        entry.value() instanceof Setting.Mapping mapping
            ? mapping.only("ocl", "probability", "bins", "probabilities")
            : new Setting.Mapping(entry.value().position(), Map.of("ocl", entry));
    Setting source = keys.get("ocl").orElseThrow(() -> entry.key().error("this term has no 'ocl'"));
    Expression expression = ocl.query(text(source));
    EClassifier type = expression.tree().getType();
    List<TermValue> values = new ArrayList<>();
    if (OclTypes.isBoolean(type)) {
      values.addAll(List.of(new TermValue.Truth(true), new TermValue.Truth(false)));
    } else if (type instanceof EEnum kind) {
      kind.getELiterals().forEach(literal -> values.add(new TermValue.Literal(literal)));
    } else if (!OclTypes.isInteger(type)) {
      throw source.error(
          "a term must be Boolean, Integer or an enumeration, but this is " + type.getName());
    }
    keys.get("bins").ifPresent(bins -> addBins(bins, type, values));
    values.sort(TermValue.ORDER);
    return new Term(
        entry.key().string(), expression, List.copyOf(values), probabilities(keys, type, values));
  }

  private static OclText text(Setting source) {
    String text = source.string();
    Setting.Scalar scalar = (Setting.Scalar) source;
    if (Pattern.compile(Pattern.quote(text) + " +#\\w")
        .matcher(scalar.file().text())
        .region(scalar.start(), scalar.file().text().length())
        .lookingAt()) {
      throw source.error(
          "YAML takes the '#' on this line for a comment; put the OCL in double quotes");
    }
    return new OclText(
        text, index -> scalar.file().locate(scalar.start(), text, index), Dialect.PIVOT);
  }

  private static void addBins(Setting bins, EClassifier type, List<TermValue> values) {
    if (!OclTypes.isInteger(type)) {
      throw bins.error("only an Integer term has bins, and this one is " + type.getName());
    }
    for (Setting item : bins.list()) {
      TermValue.Bin bin = bin(item);
      for (TermValue earlier : values) {
        if (earlier.rank() <= bin.max() && bin.min() <= ((TermValue.Bin) earlier).max()) {
          throw item.error("the bins " + earlier + " and " + bin + " overlap");
        }
      }
      values.add(bin);
      Limit.STRATA.check(values.size(), item.position());
    }
  }

  private static TermValue.Bin bin(Setting item) {
    Matcher form = BIN.matcher(item.string().strip());
    if (form.matches() && (form.group(1) != null || form.group(2) != null)) {
      long min = form.group(1) == null ? Long.MIN_VALUE : Long.parseLong(form.group(1));
      long max =
          form.group(2) == null
              ? min
              : form.group(3) == null ? Long.MAX_VALUE : Long.parseLong(form.group(3));
      if (min <= max) {
        return new TermValue.Bin(min, max);
      }
    }
    throw item.error("expected a bin such as 0, 1..2 or 3.., not '" + item.string() + "'");
  }

  private static Map<TermValue, BigFraction> probabilities(
      Setting.Mapping keys, EClassifier type, List<TermValue> values) {
    Map<TermValue, BigFraction> given = new HashMap<>();
    Optional<Setting> single = keys.get("probability");
    if (single.isPresent()) {
      if (!OclTypes.isBoolean(type) || keys.get("probabilities").isPresent()) {
        throw single
            .get()
            .error(
                "'probability' is the chance that a Boolean term is true; otherwise use 'probabilities' alone");
      }
      given.put(new TermValue.Truth(true), probability(single.get()));
    }
    for (Setting.Entry entry : keys.child("probabilities").all()) {
      if (given.put(value(entry.key(), type, values), probability(entry.value())) != null) {
        throw entry.key().error("this value has a probability already");
      }
      if (given.values().stream()
              .reduce(BigFraction.ZERO, BigFraction::add)
              .compareTo(BigFraction.ONE)
          > 0) {
        throw entry.value().error("the probabilities of this term add up to more than 1");
      }
    }
    return Map.copyOf(given);
  }

  private static TermValue value(Setting key, EClassifier type, List<TermValue> values) {
    List<TermValue> all = Stream.concat(values.stream(), Stream.of(TermValue.UNDEFINED)).toList();
    String text = OclTypes.isBoolean(type) ? key.string().toLowerCase(Locale.ROOT) : key.string();
    Optional<TermValue> named =
        all.stream().filter(value -> value.toString().equals(text)).findFirst();
    if (named.isEmpty() && OclTypes.isInteger(type)) {
      TermValue.Bin bin = bin(key);
      named =
          Optional.<TermValue>of(bin)
              .filter(b -> values.isEmpty() ? bin.min() == bin.max() : values.contains(b));
    }
    return named.orElseThrow(
        () ->
            key.error(
                "the term has no value '"
                    + text
                    + "'"
                    + Spelling.hint(text, all.stream().map(TermValue::toString).toList())));
  }

  private static BigFraction probability(Setting setting) {
    BigDecimal number = setting.number();
    if (number.signum() < 0 || number.compareTo(BigDecimal.ONE) > 0) {
      throw setting.error(
          "a probability lies between 0 and 1, and " + setting.string() + " does not");
    }
    return Fractions.of(number);
  }
}
