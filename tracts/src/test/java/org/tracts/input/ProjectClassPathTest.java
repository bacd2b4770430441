package org.tracts.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ProjectClassPathTest {
  @TempDir private Path folder;

  private final Properties system = new Properties();

  @Test
  void itIsTheJvmsWithoutTracts() throws IOException, URISyntaxException {
    Path tracts = Path.of(Yaml.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Path tests = Files.createDirectory(folder.resolve("test classes"));
    system.setProperty("java.class.path", tracts + File.pathSeparator + folder);

    try (URLClassLoader launcher = new URLClassLoader(new URL[] {tests.toUri().toURL()}, null)) {
      assertThat(ProjectClassPath.entries(system, launcher)).containsExactly(tests, folder);
    }
  }

  @Test
  void aBuildMayNameItOrAFileThatListsIt() throws IOException {
    Path a = Files.createDirectory(folder.resolve("a b"));
    Path b = Files.createDirectory(folder.resolve("b"));
    Path list =
        Files.writeString(folder.resolve("list"), a + "\n" + b + File.pathSeparator + "gone");
    system.setProperty("java.class.path", folder.toString());

    system.setProperty(ProjectClassPath.PROPERTY, b + File.pathSeparator + a);
    assertThat(ProjectClassPath.entries(system, null)).containsExactly(b, a);
    system.setProperty(ProjectClassPath.PROPERTY, "@" + list);
    assertThat(ProjectClassPath.entries(system, null)).containsExactly(a, b);
  }
}
