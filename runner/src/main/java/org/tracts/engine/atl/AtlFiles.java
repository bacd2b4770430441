package org.tracts.engine.atl;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EPackage;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.diagnostic.InvalidAtlException;
import org.tracts.atl.syntax.AtlParser;
import org.tracts.engine.SourceFile;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;

/** Reads and compiles ATL, and turns its errors into bad input. */
public final class AtlFiles {
  private AtlFiles() {}

  public static Unit read(Path file, Charset charset) {
    return parse(SourceFile.read(file, charset, Limit.TEXT_BYTES));
  }

  static Unit parse(SourceFile text) {
    try {
      return AtlParser.parse(text.file(), text.content());
    } catch (InvalidAtlException e) {
      throw new BadInputException(e.getMessage());
    }
  }

  /** {@code units} are the module and then its libraries. */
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
