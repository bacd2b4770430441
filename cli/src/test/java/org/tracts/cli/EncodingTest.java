package org.tracts.cli;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A transformation never runs with other literals than its author wrote. */
final class EncodingTest {
  private Project project;

  @BeforeEach
  void prepare(@TempDir Path folder) throws IOException {
    project = Project.ofNumbers(folder);
  }

  private void saveAsLatin1(String file) throws IOException {
    Files.writeString(
        project.path(file), Files.readString(project.path(file)), StandardCharsets.ISO_8859_1);
  }

  @Test
  void anAtlLiteralInAnotherEncodingIsRefusedUntilThatIsNamed() throws IOException {
    project.module("M.atl", "n.value -- café\n + (if 'é' = 'è' then 1 else 0 endif)");
    saveAsLatin1("M.atl");
    project.expect(2, "run @ --size 3 --out @out", "M.atl:3:8", "encoding: ISO-8859-1");

    project.replace("tract.yaml", "name:", "encoding: ISO-8859-1\nname:");
    project.expect(0, "run @ --size 3 --out @out");
  }

  @Test
  void soIsAFileThatAnEtlModuleImports() throws IOException {
    project.write(
        "M.etl",
        "import 'lib/Names.eol';\nrule Copy transform n : Source!N to m : Target!N { m.value = n.value; }");
    project.write("lib/Names.eol", "operation cafe() { return 'café'; }");
    project.replace("tract.yaml", "atl: M.atl", "etl: M.etl");
    saveAsLatin1("lib/Names.eol");
    project.expect(2, "run @ --size 3 --out @out", "Names.eol:1:31: this is not UTF-8 text");
  }

  @Test
  void soIsJava() throws IOException {
    project.write(
        "C.java",
        """
        import org.eclipse.emf.ecore.resource.Resource;
        public class C { public void transform(Resource source, Resource target) { "café".length(); } }
        """);
    project.replace("tract.yaml", "atl: M.atl", "java: C.java");
    saveAsLatin1("C.java");
    project.expect(2, "run @ --size 3 --out @out", "C.java:2", "encoding");
  }
}
