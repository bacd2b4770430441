package org.tracts.source.stored;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.tracts.input.Shard;
import org.tracts.progress.Progress;
import org.tracts.results.Outdated;
import org.tracts.source.SuiteSource;
import org.tracts.store.OutputFolder;
import org.tracts.suite.DrawnModel;
import org.tracts.suite.Suite;
import org.tracts.suite.SuitePart;

/** The suite that {@code --suite} names. */
public final class StoredSource implements SuiteSource {
  @Override
  public Optional<Planned> plan(Request request) {
    return request
        .stored()
        .map(path -> new StoredSuite(request.tract(), path))
        .map(stored -> new Replay(stored, stored.suite(), request.progress()));
  }

  private record Replay(StoredSuite stored, Suite outline, Progress progress) implements Planned {
    /**
     * The results hold their own copy, so they are whole, and may replace the folder that it came
     * from.
     */
    @Override
    public SuitePart draw(Shard shard, OutputFolder output) {
      SuitePart part = SuitePart.of(outline, shard);
      List<DrawnModel> models = part.own().models();
      // One thread, so that of several bad files it is always the first that is named.
      return progress.phase(
          "Reading",
          models.size(),
          () -> {
            for (DrawnModel model : models) {
              output.write(Path.of(model.path()), stored.model(model.stratum(), model.path()));
              progress.step();
            }
            return part;
          });
    }

    @Override
    public Optional<Outdated> outdated(SuitePart part) {
      if (!stored.isOutdated()) {
        return Optional.empty();
      }
      Map<String, String> stale = new TreeMap<>();
      for (DrawnModel model : part.own().models()) {
        stored
            .whyStale(model.stratum(), model.path())
            .ifPresent(why -> stale.put(model.path(), why));
      }
      return Optional.of(new Outdated(stale));
    }
  }
}
