package org.tracts.engine.atl;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tracts.atl.RunOptions;
import org.tracts.engine.EngineSettings;
import org.tracts.input.ClassPath;
import org.tracts.input.Position;
import org.tracts.input.Setting;
import org.tracts.io.MetamodelNames;
import org.tracts.tract.Engine;
import org.tracts.tract.Tract;

/** Reads the settings of an ATL module. */
public final class AtlEngine implements Engine.FileBased {
  @Override
  public List<String> keys() {
    return List.of(
        "atl",
        "libraries",
        "inputs",
        "outputs",
        "metamodels",
        "inter-model-references",
        "superimpose",
        "steps");
  }

  @Override
  public AtlTransformation read(Setting.Mapping keys, Duration timeout, Charset encoding) {
    Setting module = keys.get("atl").orElseThrow();
    List<Path> units = new ArrayList<>(keys.files("atl"));
    if (units.isEmpty()) {
      throw module.error("name the module's file");
    }
    units.addAll(keys.files("libraries"));
    Map<String, Optional<Path>> inputs = new LinkedHashMap<>();
    List<String> drawn = new ArrayList<>();
    for (Setting.Entry entry : keys.child("inputs").all()) {
      boolean fixed = !entry.value().string().matches("source|drawn");
      inputs.put(
          entry.key().string(), fixed ? Optional.of(entry.value().existing()) : Optional.empty());
      if (entry.value().string().equals("drawn")) {
        drawn.add(entry.key().string());
      }
    }
    Map<String, List<Path>> metamodels = new LinkedHashMap<>();
    Setting.Mapping named = keys.child("metamodels");
    for (Setting.Entry entry : named.all()) {
      metamodels.put(
          entry.key().string(),
          new MetamodelNames(ClassPath.OWN).files(named, entry.key().string()));
    }
    Path file = units.remove(0);
    boolean linking = keys.get("inter-model-references").map(Setting::bool).orElse(false);
    return new AtlTransformation(
        module.position(),
        timeout,
        file,
        List.copyOf(units),
        encoding,
        inputs,
        List.copyOf(drawn),
        keys.get("outputs").map(AtlEngine::isSeparate).orElse(false),
        metamodels,
        linking,
        keys.files("superimpose"),
        keys.get("steps").map(AtlEngine::steps).orElse(RunOptions.GROWING));
  }

  @Override
  public AtlTransformation ofFile(Path file, Charset encoding, Tract tract) {
    Optional<AtlTransformation> own = EngineSettings.own(tract, AtlTransformation.class);
    return new AtlTransformation(
        Position.of(file),
        tract.timeout(),
        file,
        own.map(atl -> EngineSettings.counterparts(atl.libraries(), atl.module(), file))
            .orElse(List.of()),
        encoding,
        own.map(AtlTransformation::inputs).orElse(Map.of()),
        own.map(AtlTransformation::drawn).orElse(List.of()),
        own.map(AtlTransformation::separateOutputs).orElse(false),
        own.map(AtlTransformation::metamodels).orElse(Map.of()),
        own.map(AtlTransformation::interModelReferences).orElse(false),
        own.map(atl -> EngineSettings.counterparts(atl.superimposed(), atl.module(), file))
            .orElse(List.of()),
        own.map(AtlTransformation::steps).orElse(RunOptions.GROWING));
  }

  private static boolean isSeparate(Setting outputs) {
    if (!outputs.string().matches("separate|together")) {
      throw outputs.error("expected 'separate' or 'together', not '" + outputs.string() + "'");
    }
    return outputs.string().equals("separate");
  }

  private static long steps(Setting setting) {
    if (!setting.string().matches("\\d{1,18}")) {
      throw setting.error(
          "expected a number of steps, or 0 for no limit, not '" + setting.string() + "'");
    }
    return Long.parseLong(setting.string());
  }
}
