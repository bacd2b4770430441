package org.tracts.ocl;

import java.util.function.IntFunction;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.input.TextFile;
import org.tracts.model.EmbeddedOcl;

/**
 * OCL as the user wrote it.
 *
 * @param positions from an offset in the text to its place in the user's file
 */
public record OclText(String text, IntFunction<Position> positions, Dialect dialect) {

  public static OclText of(TextFile file) {
    return new OclText(file.text(), file::position, Dialect.of(file.path()));
  }

  public static OclText of(EmbeddedOcl ocl) {
    return new OclText(ocl.text(), ocl::position, Dialect.of(ocl.tagEnd().file()));
  }

  public BadInputException error(int offset, String message) {
    return new BadInputException(positions.apply(offset), message);
  }
}
