package org.tracts.reports;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.tracts.results.Run;
import org.tracts.suite.Fairness;
import org.tracts.suite.Status;
import org.w3c.dom.Document;

final class JunitXmlTest {
  private static Document parse(Run run) throws Exception {
    byte[] xml = JunitXml.render(run, Path.of("out")).getBytes(StandardCharsets.UTF_8);
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(new ByteArrayInputStream(xml));
  }

  private static String at(Document document, String path) throws XPathExpressionException {
    return XPathFactory.newInstance().newXPath().evaluate(path, document);
  }

  @Test
  void aFailingStratumIsAFailureAndAnUndecidedOneAnError() throws Exception {
    Document xml = parse(Runs.of("t", 7, Fairness.EXACT, Status.UNKNOWN));
    for (String element : List.of("testsuite", "testcase")) {
      assertThat(
              xml.getElementsByTagName(element)
                  .item(0)
                  .getAttributes()
                  .getNamedItem("time")
                  .getNodeValue())
          .isEqualTo("1.500");
    }

    assertThat(at(xml, "concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@errors)"))
        .isEqualTo("211");
    assertThat(at(xml, "//testcase[@name='t = true']/failure/@message"))
        .startsWith("7 of 100 models failed");
    assertThat(at(xml, "//testcase[@name='t = false']/error/@message")).contains("undecided");
  }

  @Test
  void anEmptyStratumIsNoTestAndUnfairDrawsAreFlagged() throws Exception {
    Document xml = parse(Runs.of("t", 0, Fairness.UNCONFIRMED, Status.INFEASIBLE));

    assertThat(at(xml, "concat(count(//testcase), count(//failure | //error))")).isEqualTo("10");
    assertThat(at(xml, "//testcase/system-out")).contains("not guaranteed");
  }

  @Test
  void hostileTextStaysText() throws Exception {
    String markup = "</script></failure><x a=\"'\"/>]]>&amp;\uD83D\uDE00";
    Document xml =
        parse(Runs.of(markup + "\u0000\u001b\uFFFF\uD800", 1, Fairness.EXACT, Status.INFEASIBLE));
    String shown = markup + "\\u0000\\u001b\\uffff\\ud800";

    assertThat(at(xml, "count(//x)")).isEqualTo("0");
    assertThat(at(xml, "//testsuite/@name")).isEqualTo(shown);
    assertThat(at(xml, "//testcase/@name")).isEqualTo(shown + " = true");
    assertThat(at(xml, "//failure")).contains(shown);
  }
}
