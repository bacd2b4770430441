package org.tracts.machines.emit;

import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.tracts.collect.Lists;
import org.tracts.input.Spelling;
import org.tracts.input.Words;
import org.tracts.machines.term.Apply;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtOperator;
import org.tracts.machines.term.SmtTerm;
import org.tracts.machines.term.Sort;

/** How a template's language writes strings, values and expressions. */
final class TargetSyntax {
  private static final String FILE = "file.";

  private final TemplateSource source;
  private final Properties formats = new Properties();

  TargetSyntax(TemplateSource source) {
    this.source = source;
    load(TemplateSource.resource("defaults.properties"));
    Set<String> known = new TreeSet<>(formats.stringPropertyNames());
    load(source.read(TemplateSource.SETTINGS));
    for (String key : new TreeSet<>(formats.stringPropertyNames())) {
      if (!key.startsWith(FILE) && !known.contains(key)) {
        throw source.error("unknown key '" + key + "'" + Spelling.hint(key, known));
      }
    }
    if (files().isEmpty()) {
      throw source.error("this names no file; add a line such as file.tests.mustache = tests.txt");
    }
  }

  private void load(String text) {
    try {
      formats.load(new StringReader(text));
    } catch (IOException | IllegalArgumentException e) {
      throw source.error(e.getMessage());
    }
  }

  /** From each file of the template to the template of the name that it is written under. */
  Map<String, String> files() {
    Map<String, String> files = new TreeMap<>();
    formats.stringPropertyNames().stream()
        .filter(key -> key.startsWith(FILE))
        .forEach(key -> files.put(key.substring(FILE.length()), formats.getProperty(key).strip()));
    return files;
  }

  /** Text as it stands inside a string literal, in printable ASCII. */
  String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int point : text.codePoints().toArray()) {
      if (formats.getProperty("escape.backslashed").indexOf(point) >= 0) {
        escaped.append('\\').appendCodePoint(point);
      } else if (point >= ' ' && point <= '~') {
        escaped.appendCodePoint(point);
      } else if (Character.isBmpCodePoint(point)) {
        escaped.append(format(point < 0x80 ? "escape.control" : "escape.unicode", List.of(point)));
      } else {
        char[] pair = Character.toChars(point);
        escaped.append(format("escape.astral", List.of(point, (int) pair[0], (int) pair[1])));
      }
    }
    return escaped.toString();
  }

  String code(SmtTerm term) {
    String kind = Words.of(term.sort().kind());
    if (term instanceof Constant constant) {
      return format(
          term.sort().equals(Sort.BOOLEAN) ? "literal." + constant.text() : "literal." + kind,
          List.of(escape(constant.text())));
    }
    if (term instanceof Ref ref) {
      return read(ref.variable(), kind);
    }
    Apply apply = (Apply) term;
    if (apply.operator() == SmtOperator.GIVEN) {
      return code(apply.operand(1));
    }
    List<String> operands = apply.operands().stream().map(this::code).toList();
    if (apply.operator().compares() && apply.hasRealOperand()) {
      return format(Words.of(apply.operator()), List.of(format("compare", operands), "0"));
    }
    if (apply.operator().compares() && isText(apply.operand(0).sort())) {
      String same = format("same", operands);
      return apply.operator() == SmtOperator.EQUAL ? same : format("not", List.of(same));
    }
    return format(
        apply.operator() == SmtOperator.FILLS ? "greater" : Words.of(apply.operator()), operands);
  }

  private static boolean isText(Sort sort) {
    return sort.kind() == Sort.Kind.ENUMERATION || sort.equals(Sort.STRING);
  }

  /** A slot past the end of its collection is zero. */
  private String read(DataVariable variable, String kind) {
    String value = format(Words.of(variable.role()), List.of(escape(variable.name())));
    if (variable.part().isEmpty()) {
      return format("as." + kind, List.of(value));
    }
    String size = format("size", List.of(value));
    if (variable.isSize()) {
      return size;
    }
    int offset = variable.part().get().index() - 1;
    String element = format("as." + kind, List.of(format("element", List.of(value, offset))));
    return format(
        "if",
        List.of(
            format("greater", List.of(size, offset)),
            element,
            code(Constant.zero(variable.sort()))));
  }

  String collection(List<Constant> elements) {
    return format(
        "literal.collection",
        List.of(
            String.join(
                formats.getProperty("literal.separator"), Lists.map(elements, this::code))));
  }

  private String format(String key, List<?> arguments) {
    try {
      return String.format(Locale.ROOT, formats.getProperty(key), arguments.toArray());
    } catch (IllegalArgumentException e) {
      throw source.error(
          "'" + key + "' is no format for " + arguments.size() + " value(s): " + e.getMessage());
    }
  }
}
