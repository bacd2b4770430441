package org.tracts.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.tracts.execution.WorkerHost;
import org.tracts.pipeline.Pipeline;
import org.tracts.progress.Progress;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/** Drives the report of a real run in headless Chromium. */
final class BrowserTest {
  private static final String NAME = "</script></svg><img>\"";
  private static final int MAX_TABS = 30;
  private static final double READABLE_CONTRAST = 4.5;

  @TempDir private Path folder;
  private ChromeDriver browser;

  @BeforeEach
  void start() {
    Optional<File> chromium = onPath("chromium").or(() -> onPath("chromium-browser"));
    Optional<File> driver = onPath("chromedriver");
    assumeTrue(
        chromium.isPresent() && driver.isPresent(),
        "the report was not tested in a browser: put chromium and chromedriver on the PATH");
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(chromium.get())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--disable-background-networking",
                "--disable-component-update",
                "--window-size=1200,900");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(driver.get()).build(), options);
  }

  @AfterEach
  void stop() {
    if (browser != null) {
      browser.quit();
    }
  }

  @Test
  void aFailureCanBeReadAndItsCommandCopiedByKeyboardInLightAndDark() throws IOException {
    browser.get(report().toUri().toString());

    assertThat(browser.findElements(By.cssSelector("img, script"))).isEmpty();
    assertThat(one(".violating .type").getText()).isEqualTo("✗ InProc");
    assertThat(one(".involved").getText()).contains("name = '" + NAME + "'");
    assertThat(one(".suspects li").getText())
        .contains("InProc2Chapter", "author <- p.author->reject");
    boxesHoldTheirTextAndDoNotOverlap();

    tabTo("nav a");
    press(Keys.ENTER);
    assertThat(browser.getCurrentUrl()).endsWith("#failures");
    tabTo(".command input");
    assertThat((String) browser.executeScript("return getSelection().toString()"))
        .startsWith("tracts check ")
        .endsWith("/failures/constraint-sameChaptersInBooks/source.xmi");
    assertThat(one(".failure pre").isDisplayed()).isFalse();
    tabTo(".failure summary");
    press(Keys.ENTER);
    assertThat(one(".failure pre").getText()).contains("<bibtex:File");

    assertThat(boxLuminance("light")).isGreaterThan(0.5);
    assertThat(boxLuminance("dark")).isLessThan(0.1);
  }

  private Path report() throws IOException {
    Path faulty = Path.of("../examples/bibtex2docbook/variants/drops-editors.tract.yaml");
    Tract tract =
        TractReader.read(
            Files.writeString(
                folder.resolve("hostile.tract.yaml"),
                "extends: '%s'\nscope: {values: {Person.name: ['%s', Bo, Cy, Di, Ed]}}"
                    .formatted(faulty.toAbsolutePath(), NAME)));
    Pipeline pipeline =
        new Pipeline(SamplingOptions.of(SampleSize.of(8), 0), folder, Progress.SILENT)
            .on(WorkerHost.THREAD);
    Path results = pipeline.folder(tract);
    pipeline.run(tract, Map.of(HtmlReport.FILE, run -> HtmlReport.render(run, results)));
    return results.resolve(HtmlReport.FILE);
  }

  private void boxesHoldTheirTextAndDoNotOverlap() {
    List<java.awt.Rectangle> boxes = new ArrayList<>();
    for (WebElement object : browser.findElements(By.cssSelector(".object"))) {
      java.awt.Rectangle box = area(object.findElement(By.cssSelector("rect")));
      assertThat(object.findElements(By.cssSelector("text")))
          .allMatch(text -> box.contains(area(text)));
      assertThat(boxes).noneMatch(box::intersects);
      boxes.add(box);
    }
    assertThat(boxes).hasSize(8);
  }

  /** Also checks that each kind of text in a box can be read against it. */
  private double boxLuminance(String scheme) {
    browser.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    double box = luminance(".object rect");
    for (String text : List.of(".none .type", ".path", ".violating .type", ".involved .type")) {
      double ink = luminance(".diagram " + text);
      assertThat((Math.max(ink, box) + 0.05) / (Math.min(ink, box) + 0.05))
          .as("%s in %s", text, scheme)
          .isGreaterThan(READABLE_CONTRAST);
    }
    return box;
  }

  /** As WCAG defines it. */
  private double luminance(String selector) {
    String[] rgb = one(selector).getCssValue("fill").split("\\D+");
    return 0.2126 * linear(rgb[1]) + 0.7152 * linear(rgb[2]) + 0.0722 * linear(rgb[3]);
  }

  private static double linear(String channel) {
    double share = Integer.parseInt(channel) / 255.0;
    return share <= 0.04045 ? share / 12.92 : Math.pow((share + 0.055) / 1.055, 2.4);
  }

  private void tabTo(String selector) {
    WebElement wanted = one(selector);
    for (int i = 0; i < MAX_TABS && !wanted.equals(browser.switchTo().activeElement()); i++) {
      press(Keys.TAB);
    }
    assertThat(browser.switchTo().activeElement()).as(selector).isEqualTo(wanted);
  }

  private void press(Keys key) {
    new Actions(browser).sendKeys(key).perform();
  }

  private WebElement one(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  private static java.awt.Rectangle area(WebElement element) {
    Rectangle at = element.getRect();
    return new java.awt.Rectangle(at.x, at.y, at.width, at.height);
  }

  private static Optional<File> onPath(String program) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
        .map(directory -> new File(directory, program))
        .filter(File::canExecute)
        .findFirst();
  }
}
