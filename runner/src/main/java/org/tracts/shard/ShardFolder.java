package org.tracts.shard;

import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.tracts.input.BadInputException;
import org.tracts.input.Digest;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.Shard;
import org.tracts.input.TextFile;
import org.tracts.results.OutputKind;
import org.tracts.store.JsonFile;
import org.tracts.store.OutputFolder;

/**
 * Writes one shard's folder. It gets no {@code suite.json}, {@code results.json} or report, so that
 * a share cannot be taken for the whole.
 */
public final class ShardFolder {
  private ShardFolder() {}

  /** Refuses to replace another shard of the same split, whose work would be lost. */
  public static OutputFolder reserve(OutputFolder output, Shard shard) {
    Path folder = output.folder();
    try {
      if (output.holds(Manifest.FILE)) {
        Manifest held = Manifest.read(folder);
        if (held.count() == shard.count() && held.index() != shard.index()) {
          throw new BadInputException(
              Position.of(folder),
              String.format(
                  "this holds shard %d/%d; give each shard its own --out",
                  held.index(), held.count()));
        }
      }
      return output;
    } catch (RuntimeException e) {
      output.close();
      throw e;
    }
  }

  /** Adds {@code part} and the manifest to the staged files, and moves them all in. */
  public static void commit(OutputFolder output, JobFingerprint job, Shard shard, Record part) {
    Path staging = output.staging();
    JsonFile.write(staging.resolve(Manifest.PART), part);
    Map<String, String> files = new TreeMap<>();
    for (String file : output.staged()) {
      files.put(file, Digest.of(TextFile.bytes(staging.resolve(file), Limit.XML_BYTES)));
    }
    JsonFile.write(staging.resolve(Manifest.FILE), job.manifest(shard, files, output.folder()));
    OutputKind.SHARD.commit(output);
  }
}
