package org.tracts.shard;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.tracts.input.Digest;
import org.tracts.input.Position;
import org.tracts.input.Shard;
import org.tracts.regression.PinnedFiles;
import org.tracts.store.JsonFile;
import org.tracts.suite.Suite;
import org.tracts.tract.Fingerprint;
import org.tracts.tract.Tract;

/**
 * A command on a tract, as far as its shards must agree on it. A refusal names the first setting
 * that differs, so causes go before their effects.
 */
public final class JobFingerprint {
  private final String command;
  private final Tract tract;
  private final List<String> together;
  private Optional<String> pinned = Optional.empty();
  private final Map<String, String> settings = new LinkedHashMap<>();

  private final Map<String, String> inputs = new TreeMap<>();

  /** To be made before the work, since the files may be edited while a long job runs. */
  public JobFingerprint(String command, Tract tract, List<String> together) {
    this.together = together;
    this.command = command;
    this.tract = tract;
    Fingerprint.contractFiles(tract).forEach(this::record);
    tract.scope().examples().all().forEach(example -> example.files().forEach(this::record));
    tract.scope().declared().given().ifPresent(given -> record(given.file()));
    with("the release of Tracts", JobFingerprint.class.getPackage().getImplementationVersion());
    with("the source metamodel, invariants, scope or terms", tract.inputsHash());
    with("the population", tract.population().name());
    with("the examples", tract.scope().examples().digest());
  }

  /** {@code name} ends the sentence "it differs in". */
  public JobFingerprint with(String name, Serializable value) {
    settings.put(name, String.valueOf(value));
    return this;
  }

  /** For a job on these strata and draws. */
  public JobFingerprint with(Suite outline) {
    return with("--seed", outline.seed())
        .with("--method", outline.method())
        .with("the sample's size or strata", Digest.of(JsonFile.bytes(outline)));
  }

  /** For a job that runs the transformation and checks its results. */
  public JobFingerprint withTransformation() {
    pinned = Optional.of(PinnedFiles.digest(tract.file()));
    tract.expectations().expected().files().forEach(this::record);
    tract.programs().stream().flatMap(program -> program.files().stream()).forEach(this::record);
    return with("the transformation", tract.transformation().map(Fingerprint::of).orElse(""))
        .with("the reference", tract.reference().map(Fingerprint::of).orElse(""))
        .with(
            "the inverse, the properties, the expected targets or what is ignored",
            Fingerprint.of(tract.expectations()))
        .with("the target metamodel or the constraints", Fingerprint.ofChecks(tract));
  }

  private void record(Path file) {
    inputs.put(
        Position.path(file.toAbsolutePath().normalize(), tract.file().getParent()),
        Fingerprint.of(file));
  }

  Manifest manifest(Shard shard, Map<String, String> files, Path folder) {
    String path = Position.path(tract.file(), folder);
    Optional<InputDigests> digests =
        Optional.of(new InputDigests(path, Position.shown(tract.file()), inputs, pinned, together));
    String name = tract.name();
    return new Manifest(
        Manifest.FORMAT, command, name, shard.index(), shard.count(), settings, files, digests);
  }
}
