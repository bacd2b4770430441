package org.tracts.desugar;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.tracts.desugar.sample.Shapes;

final class DesugarTest {
  private static final String FOLDER = "org/tracts/desugar/sample";

  @Test
  void theClassesGiveWhatTheyDidAndLinkOnlyWhatIsLeftToTheJvm(@TempDir Path root) throws Exception {
    Path compiled = Path.of(Shapes.class.getResource("Shapes.class").toURI()).getParent();
    Path copy = Files.createDirectories(root.resolve(FOLDER));
    try (Stream<Path> files = Files.list(compiled)) {
      for (Path file : files.toList()) {
        Files.copy(file, copy.resolve(file.getFileName()));
      }
    }

    Desugar.rewrite(root, FOLDER);

    try (URLClassLoader loader = new URLClassLoader(new URL[] {root.toUri().toURL()}, null)) {
      Supplier<?> rewritten =
          (Supplier<?>) loader.loadClass(Shapes.class.getName()).getConstructor().newInstance();
      assertThat(rewritten.get()).isEqualTo(new Shapes().get());
    }
    assertThat(dynamicCalls(copy.resolve("Shapes.class"))).containsOnly("altMetafactory");
    assertThat(dynamicCalls(copy.resolve("Shapes$Parts.class"))).as("that of toString").hasSize(1);
  }

  private static List<String> dynamicCalls(Path file) throws IOException {
    ClassNode node = new ClassNode();
    new ClassReader(Files.readAllBytes(file)).accept(node, 0);
    return node.methods.stream()
        .flatMap(method -> Stream.of(method.instructions.toArray()))
        .filter(InvokeDynamicInsnNode.class::isInstance)
        .map(call -> ((InvokeDynamicInsnNode) call).bsm.getName())
        .toList();
  }
}
