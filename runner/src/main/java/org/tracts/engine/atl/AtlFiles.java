package org.tracts.engine.atl;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EPackage;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.Linker;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.diagnostic.Diagnostic;
import org.tracts.atl.diagnostic.InvalidAtlException;
import org.tracts.atl.syntax.AtlParser;
import org.tracts.collect.Lists;
import org.tracts.engine.SourceFile;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;

/** Reads and compiles ATL, and turns its errors into bad input. */
public final class AtlFiles {
  private AtlFiles() {}

  public static Unit read(Path file, Charset charset) {
    return parse(SourceFile.read(file, charset, Limit.TEXT_BYTES));
  }

  /** The module or query, then its libraries, then the modules to superimpose on it. */
  static List<Unit> read(
      Path module, List<Path> libraries, List<Path> superimposed, Charset charset) {
    List<Unit> units = new ArrayList<>(List.of(read(module, charset)));
    for (Path file : Lists.concat(libraries, superimposed)) {
      Unit unit = read(file, charset);
      boolean isLibrary = unit.kind() == Unit.Kind.LIBRARY;
      if (isLibrary != units.size() <= libraries.size()) {
        throw new BadInputException(
            Diagnostic.error(
                    unit.name().span(),
                    isLibrary
                        ? "this is a library, which cannot be superimposed"
                        : "this is a module, not a library")
                .toString());
      }
      units.add(unit);
    }
    return units;
  }

  /** The first unit, with the models of those superimposed on it, or those that a query reads. */
  public static Unit link(List<Unit> units) {
    try {
      return Linker.link(units);
    } catch (InvalidAtlException e) {
      throw new BadInputException(e.getMessage());
    }
  }

  static Unit parse(SourceFile text) {
    try {
      return AtlParser.parse(text.file(), text.content());
    } catch (InvalidAtlException e) {
      throw new BadInputException(e.getMessage());
    }
  }

  /** {@code units} are the module and then the others. */
  static AtlProgram compile(List<Unit> units, Map<String, List<EPackage>> metamodels) {
    try {
      return AtlProgram.compile(units.get(0), units.subList(1, units.size()), metamodels);
    } catch (InvalidAtlException e) {
      throw new BadInputException(e.getMessage());
    }
  }

  static List<String> names(List<Unit.ModelDeclaration> models) {
    return models.stream().map(model -> model.name().text()).toList();
  }
}
