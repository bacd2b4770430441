package org.tracts.reports;

import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.tracts.collect.Lists;
import org.tracts.pages.ControlCharacters;
import org.tracts.results.Mutation;
import org.tracts.results.Run;
import org.tracts.results.Verdict;

/**
 * A run in the XML of Ant's JUnit task, which CI servers read. An inconclusive case is an error.
 */
public final class JunitXml {
  public static final String FILE = "junit.xml";

  /** What XML cannot hold even as a reference, beside the control characters. */
  private static final Pattern NOT_XML = Pattern.compile("[\\p{Cs}\\uFFFE\\uFFFF]");

  private JunitXml() {}

  /** {@code folder} is where the results will be. */
  public static String render(Run run, Path folder) {
    return render(run, Optional.empty(), folder);
  }

  /** The same with a case for the mutation score, if there is one. */
  public static String render(Run run, Optional<Mutation> mutation, Path folder) {
    List<TestCase> cases = new ArrayList<>(TestCase.of(run, folder));
    if (mutation.isPresent()) {
      String text = MutationText.conclusion(mutation.get());
      cases.add(new TestCase("mutation score", mutation.get().verdict(), text, Duration.ZERO));
    }
    String remarks =
        String.join("\n", Lists.concat(RegressionText.remarks(run), CauseText.all(run, folder)));
    return render(run.suite().tract(), cases, Wording.conclusion(run) + "\n" + remarks);
  }

  /** For a command that ended with this error before it had results. */
  public static String ofError(String tract, String message) {
    return render(
        tract, List.of(new TestCase("run", Verdict.INCONCLUSIVE, message, Duration.ZERO)), "");
  }

  private static String render(String tract, List<TestCase> cases, String summary) {
    String name = safe(tract);
    StringWriter text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartDocument("UTF-8", "1.0");
      start(xml, "testsuites");
      start(xml, "testsuite");
      xml.writeAttribute("name", name);
      xml.writeAttribute("tests", String.valueOf(cases.size()));
      xml.writeAttribute("failures", count(cases, Verdict.FAIL));
      xml.writeAttribute("errors", count(cases, Verdict.INCONCLUSIVE));
      xml.writeAttribute("skipped", "0");
      xml.writeAttribute(
          "time",
          seconds(cases.stream().map(TestCase::time).reduce(Duration.ZERO, Duration::plus)));
      for (TestCase one : cases) {
        write(xml, name, one);
      }
      start(xml, "system-out");
      xml.writeCharacters(safe(summary));
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return text + "\n";
  }

  private static void write(XMLStreamWriter xml, String suite, TestCase one)
      throws XMLStreamException {
    start(xml, "testcase");
    xml.writeAttribute("classname", suite);
    xml.writeAttribute("name", safe(one.name()));
    xml.writeAttribute("time", seconds(one.time()));
    if (one.verdict() == Verdict.PASS) {
      start(xml, "system-out");
    } else {
      start(xml, one.verdict() == Verdict.FAIL ? "failure" : "error");
      xml.writeAttribute("type", Wording.word(one.verdict()));
      xml.writeAttribute("message", safe(one.text().lines().findFirst().orElse("")));
    }
    xml.writeCharacters(safe(one.text()));
    xml.writeEndElement();
    xml.writeEndElement();
  }

  private static void start(XMLStreamWriter xml, String element) throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement(element);
  }

  private static String seconds(Duration time) {
    return BigDecimal.valueOf(time.toMillis(), 3).toPlainString();
  }

  private static String count(List<TestCase> cases, Verdict verdict) {
    return String.valueOf(cases.stream().filter(one -> one.verdict() == verdict).count());
  }

  private static String safe(String text) {
    return NOT_XML
        .matcher(ControlCharacters.text(text))
        .replaceAll(match -> "\\\\u" + HexFormat.of().toHexDigits(match.group().charAt(0)));
  }
}
