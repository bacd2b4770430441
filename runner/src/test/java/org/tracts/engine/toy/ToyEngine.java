package org.tracts.engine.toy;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.atl.ast.Span;
import org.tracts.atl.trace.Probe;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.CompiledTransformation;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.Finding;
import org.tracts.engine.LoadedTransformation;
import org.tracts.engine.Metamodels;
import org.tracts.engine.Program;
import org.tracts.engine.SourceFile;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.Setting;
import org.tracts.tract.Engine;
import org.tracts.tract.Tract;

/**
 * An engine that only the tests register. It makes a sack of each box. Line n of a module says what
 * size the sack of a box of size n gets, or {@code crash}.
 */
public final class ToyEngine implements Engine.FileBased {
  @Override
  public List<String> keys() {
    return List.of("toy");
  }

  @Override
  public DeclaredTransformation read(Setting.Mapping keys, Duration timeout, Charset encoding) {
    Setting module = keys.get("toy").orElseThrow();
    return new Toy(module.position(), timeout, List.of(module.existing()), encoding);
  }

  @Override
  public DeclaredTransformation ofFile(Path file, Charset encoding, Tract tract) {
    return new Toy(Position.of(file), tract.timeout(), List.of(file), encoding);
  }

  private record Toy(Position position, Duration timeout, List<Path> files, Charset encoding)
      implements DeclaredTransformation {
    @Override
    public CompiledTransformation compile(Tract tract) {
      SourceFile module = SourceFile.read(files.get(0), encoding, Limit.TEXT_BYTES);
      List<String> lines = module.content().lines().toList();
      List<Probe> probes =
          IntStream.rangeClosed(1, lines.size())
              .mapToObj(
                  line ->
                      new Probe(
                          Probe.Kind.RULE,
                          "size " + line,
                          new Span(module.file(), line, 1, line, 0, 0)))
              .toList();
      return new CompiledTransformation(
          new Table(files.get(0).getFileName().toString(), lines),
          List.of(module),
          List.of(),
          Optional.of(probes),
          Optional.empty());
    }
  }

  private record Table(String file, List<String> lines) implements Program {
    @Override
    public LoadedTransformation load(Metamodels metamodels) {
      EClass sack = (EClass) metamodels.target().orElseThrow().find(List.of("Sack")).get(0);
      return (source, target, trace, log) -> {
        EObject box = source.getContents().get(0);
        int size = (Integer) box.eGet(box.eClass().getEStructuralFeature("size"));
        BitSet coverage = new BitSet();
        coverage.set(size - 1);
        Optional<Finding> crash = Optional.empty();
        if (lines.get(size - 1).equals("crash")) {
          CodeLocation here = new CodeLocation("size " + size, file, size);
          crash =
              Optional.of(new Finding(Finding.Kind.CRASH, here.place(), "told to", List.of(here)));
        } else {
          EObject made = EcoreUtil.create(sack);
          made.eSet(sack.getEStructuralFeature("size"), Integer.valueOf(lines.get(size - 1)));
          target.getContents().add(made);
        }
        return new LoadedTransformation.Result(crash, coverage, List.of(), List.of());
      };
    }
  }
}
