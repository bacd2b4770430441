package org.tracts.notation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.model.Metamodel;

final class EmfaticTest {
  private Texts texts;

  @BeforeEach
  void prepare(@TempDir Path folder) {
    texts = new Texts(folder);
  }

  @Test
  void importsOfEveryNotationShareTheirClassesWithTheListedFiles() {
    Path km3 = texts.write("k.km3", "package k { class K { reference next : K; } }");
    texts.write("u.use", "model u class U end");
    texts.write("my b.emf", "package b; import \"k.km3\"; class B extends k.K {}");
    texts.write(
        "e.ecore",
        """
        <ecore:EPackage xmlns:ecore="http://www.eclipse.org/emf/2002/Ecore" name="e"
            xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
          <eClassifiers xsi:type="ecore:EDataType" name="Integer"/>
        </ecore:EPackage>
        """);
    Metamodel all =
        Texts.load(
            texts.write(
                "a.EMF",
                """
                package a;
                import "my b.emf"; import "u.use"; import "e.ecore";
                import "platform:/plugin/org.eclipse.emf.ecore/model/Ecore.ecore";
                class A extends b.B { val u.U[*] parts; attr e.Integer n; ref ecore.EObject any; }
                """),
            km3);
    assertThat(all.files()).hasSize(5);
    assertThat(Texts.type(all, "A").getEAllSuperTypes())
        .containsExactly(Texts.type(all, "K"), Texts.type(all, "B"));
    assertThat(Texts.type(all, "A").getEAllReferences().get(1).getEReferenceType())
        .isSameAs(Texts.type(all, "U"));
    assertThat(Texts.type(all, "A").getEAttributes().get(0).getEType().getInstanceClass())
        .isEqualTo(Integer.class);
  }

  @Test
  @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void anImportIsNotFetched() throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      String uri = "http://127.0.0.1:" + server.getLocalPort() + "/b.ecore";
      assertThat(texts.errors("a.emf", "package a;\nimport \"" + uri + "\";"))
          .singleElement()
          .asString()
          .startsWith("a.emf:2:8: cannot import \"" + uri + "\": only local files are read");
      server.setSoTimeout(1);
      assertThatExceptionOfType(SocketTimeoutException.class).isThrownBy(server::accept);
    }
  }

  @Test
  void anUnclosedStringHasItsPlace() {
    assertThat(texts.errors("a.emf", "package a;\nimport \"b.emf;\n").get(0))
        .startsWith("a.emf:2:8: not valid Emfatic");
  }

  @Test
  void aMissingOrCircularImportHasItsPlace() {
    assertThat(texts.errors("a.emf", "package a; import \"b.emf\";").get(0))
        .startsWith("a.emf:1:19: cannot import \"b.emf\"");
    texts.write("b.emf", "package b; import \"a.emf\";");
    assertThat(texts.errors("a.emf", "package a; import \"b.emf\";").get(0))
        .startsWith("b.emf:1:19: the import of \"a.emf\" leads back to this file");
  }
}
