package org.tracts.cli;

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
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.tracts.results.Mutation;
import org.tracts.store.JsonFile;

/** Drives each kind of report in one headless Chromium, in a wide window and a narrow one. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class BrowserTest {
  private static final String NAME = "</script></svg><img>\"";
  private static final int MAX_TABS = 30;
  private static final double READABLE_CONTRAST = 4.5;

  private static final int WIDE = 1200;
  private static final int NARROW = 360;
  private static final int HEIGHT = 800;

  /** A path with nowhere to break it. */
  private static final String DEEP = "modelTransformationsOfTheNightlyBuild".repeat(2);

  /** What a user would stumble over, in words. All that is folded is opened first. */
  private static final String FLAWS =
      """
      const flaws = [], all = query => [...document.querySelectorAll(query)];
      const root = document.documentElement, nav = document.querySelector('nav');
      all('details').forEach(fold => fold.open = true);
      if (root.scrollWidth > root.clientWidth) flaws.push('the page is ' + root.scrollWidth + ' wide');
      all('script, img, [src]').forEach(one => flaws.push('it holds ' + one.tagName));
      all('[id]').filter(one => document.getElementById(one.id) !== one)
        .forEach(one => flaws.push('two of ' + one.id));
      all('a[href^="#"]').filter(link => !document.getElementById(link.getAttribute('href').slice(1)))
        .forEach(link => flaws.push('a link to nowhere: ' + link.hash));
      all('textarea, nav, .card, .message, .value')
        .filter(box => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1)
        .forEach(box => flaws.push('cut off: ' + box.textContent.slice(0, 60)));
      all('td, th, dd, li, p').filter(box => box.textContent.length > 30)
        .filter(box => box.clientWidth < 100 && box.clientHeight > 100 && !box.closest('.crowded'))
        .forEach(box => flaws.push('squeezed: ' + box.textContent.slice(0, 60)));
      for (const link of all('nav a')) {
        link.click();
        const bar = nav.getBoundingClientRect();
        const top = document.querySelector(':target').getBoundingClientRect().top;
        if (bar.top < 0 || top < bar.bottom) flaws.push('the navigation is lost at ' + link.hash);
      }
      return flaws;
      """;

  @TempDir private Path folder;
  private ChromeDriver browser;

  @BeforeAll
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

  @AfterAll
  void stop() {
    if (browser != null) {
      browser.quit();
    }
  }

  @Test
  void aFailureCanBeReadAndItsCommandCopiedByKeyboardInLightAndDark() throws IOException {
    Path faulty = Path.of("../examples/bibtex2docbook/variants/drops-editors.tract.yaml");
    Project project = new Project(folder.resolve(DEEP));
    project.write(
        "tract.yaml",
        "extends: '%s'\nname: books\nscope: {values: {Person.name: ['%s', Bo, Cy, Di, Ed]}}"
            .formatted(faulty.toAbsolutePath(), NAME));
    project.expect(1, "run @ --size 8 --out @out");
    open(project, "books");

    assertThat(one(".violating .type").getText()).isEqualTo("✗ InProc");
    assertThat(one(".involved").getText()).contains("name = '" + NAME + "'");
    assertThat(one(".suspects li").getText())
        .contains("InProc2Chapter", "author <- p.author->reject");
    boxesHoldTheirTextAndDoNotOverlap();

    tabTo("nav a[href='#causes']");
    press(Keys.ENTER);
    assertThat(browser.getCurrentUrl()).endsWith("#causes");
    tabTo(".failure textarea");
    theCommandShowsTheFailureAgain(project, "sameChaptersInBooks is false");
    assertThat(one(".failure pre").isDisplayed()).isFalse();
    tabTo(".failure details summary");
    press(Keys.ENTER);
    assertThat(one(".failure pre").getText()).contains("<bibtex:File");

    assertThat(boxLuminance("light")).isGreaterThan(0.5);
    assertThat(boxLuminance("dark")).isLessThan(0.1);
    follow(".suspects a");
    assertThat(one("tr.suspect:target").getText())
        .contains("author <- p.author->reject", "suspect of cause 1");
    hasNoFlaw();
  }

  @Test
  void anInconclusiveRunSaysWhy() throws IOException {
    Project project = numbers();
    project.replace("M.atl", "from n : N!N", "from n : N!N (n.value > 10)");
    project.write("same.ocl", "context trg::N inv positive: value > 0");
    project.expect(3, "run @ --size 4 --out @out");
    open(project, "copy");

    assertThat(one(".verdict").getText()).contains("Inconclusive", "Never fired: Copy");
    assertThat(one("#constraint-table tbody").getText()).startsWith("positive 0 0 0");
    assertThat(one("#strata-table").getText())
        .contains("Empty: no model has huge = true while it keeps the bound scope.values.N.value.");
    hasNoFlaw();
  }

  @Test
  void aMutationScoreIsTheHeadlineAndEachSurvivorHasACard() throws IOException {
    Project project = numbers();
    project.module("M.atl", "if n.value < 20 then n.value + 1 else n.value - 1 endif");
    project.write("same.ocl", "context trg::N inv positive: value > 1");
    project.expect(0, "mutate @ --size 6 --search 0 --out @out");
    open(project, "copy");

    Mutation mutation =
        JsonFile.read(project.path("out/copy/" + Mutation.FILE), Mutation.class, Mutation.FORMAT);
    assertThat(one("#verdict").getText()).matches("Mutation score: [\\d.]+%");
    assertThat(browser.findElements(By.cssSelector(".mutant .advice")))
        .hasSameSizeAs(mutation.survivors());
    assertThat(one("#unnoticed + .mutant").getText())
        .contains("Add a constraint on what Copy gives");
    assertThat(one("#unchanged + .mutant").getText()).contains("Add an example", "equivalent");
    assertThat(one("#unreached + .mutant").getText())
        .contains("No passing model reaches this part of Copy");
    follow(".mutant h4 a");
    assertThat(one("tr:target + .survivor").isDisplayed()).isTrue();
    hasNoFlaw();
  }

  @Test
  void anExhaustiveRunShowsItsModelsAndNoInterval() throws IOException {
    Project project = numbers();
    project.moduleWrongOn(3);
    project.expect(1, "run @ --exhaustive --out @out");
    open(project, "copy");

    assertThat(one(".figures").getText()).contains("all run").doesNotContain("interval");
    assertThat(one("[aria-labelledby=specimens] .object").isDisplayed()).isTrue();
    hasNoFlaw();
  }

  @Test
  void aNegativeRunShowsTheModelThatWasAccepted() throws IOException {
    Project project = numbers();
    project.write("small.ocl", "context N inv small: value < 9");
    project.replace("tract.yaml", "source: {", "source: {invariants: small.ocl, ");
    project.expect(1, "run @ --invalid --size 4 --out @out");
    open(project, "copy");

    assertThat(one(".cause h3").getText()).contains("breaks small");
    theCommandShowsTheFailureAgain(project, "Accepted a model that breaks small");
    hasNoFlaw();
  }

  @Test
  void shardsThatAreMergedElsewhereListTheirCausesWithCommandsThatWorkThere() throws IOException {
    Project ran = numbers();
    ran.module("Old.atl", "n.value");
    ran.module("M.atl", "if n.value < 6 then 0 else OclUndefined.size() endif");
    ran.expect(1, "run @ --size 12 --against @Old.atl --shard 1/2 --out @a");
    ran.expect(1, "run @ --size 12 --against @Old.atl --shard 2/2 --out @b");
    Project project = new Project(Files.move(ran.path(""), folder.resolve(DEEP + "Moved")));
    project.expect(1, "merge @a @b --out @out");
    open(project, "copy");

    assertThat(one(".overview").getText()).contains("Crash in Copy", "has no operation 'size'");
    follow(".overview li:last-child a");
    assertThat(one(".cause:target h3").getText()).startsWith("2. ");
    theCommandShowsTheFailureAgain(project, "Failed: ");
    hasNoFlaw();
  }

  @Test
  void aStateMachinesGoalsCanBeRead() {
    Project project = new Project(folder.resolve(DEEP));
    project.expect(0, "machine ../examples/machines/triangle/Triangle.uml --out @out");
    open(project, "Triangle");

    follow("#goals tbody a");
    assertThat(one("#tests tr:target").getText()).startsWith("test0");
    hasNoFlaw();
  }

  @Test
  void aStateMachineWithUndecidedGoalsSaysSo() {
    Project project = new Project(folder.resolve(DEEP));
    project.expect(
        3, "machine ../examples/machines/cash-machine/CashMachine.uml --paths 3 --out @out");
    open(project, "CashMachine");

    assertThat(one(".verdict.inconclusive").getText()).contains("Some goals are undecided");
    assertThat(one("#goals tbody tr").getText()).contains("unknown");
    hasNoFlaw();
  }

  private Project numbers() throws IOException {
    Project project = Project.ofNumbers(folder.resolve(DEEP));
    project.replace(
        "tract.yaml",
        "scope: {",
        "terms: {huge: N.allInstances()->exists(value > 10)}\nscope: {total: 1, ");
    return project;
  }

  private void open(Project project, String name) {
    resize(WIDE);
    browser.get(project.path("out/" + name + "/report.html").toUri().toString());
  }

  /** A window cannot be as narrow as a phone. */
  private void resize(int width) {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", HEIGHT, "deviceScaleFactor", 1, "mobile", false));
  }

  private void hasNoFlaw() {
    for (int width : List.of(WIDE, NARROW)) {
      resize(width);
      assertThat(browser.executeScript(FLAWS)).as("%d pixels wide", width).isEqualTo(List.of());
    }
  }

  /** Clicks a link, whose target must then be in sight. */
  private void follow(String selector) {
    one(selector).click();
    assertThat(
            browser.executeScript(
                """
        const target = document.querySelector(':target'), box = target.getBoundingClientRect();
        return target.contains(document.elementFromPoint(box.left + 20, box.top + 8));
        """))
        .as("the target of %s is in sight", selector)
        .isEqualTo(true);
  }

  private void theCommandShowsTheFailureAgain(Project project, String said) {
    assertThat(one(".failure .command code").getText())
        .isEqualTo(Path.of("").toAbsolutePath().toString());
    String command = one(".failure textarea").getDomProperty("value");
    assertThat(command).startsWith("tracts check ");
    project.expect(1, command.substring("tracts ".length()), said);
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
