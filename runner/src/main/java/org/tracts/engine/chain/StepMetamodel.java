package org.tracts.engine.chain;

import java.io.File;
import java.io.Serializable;
import java.nio.charset.Charset;
import org.tracts.collect.Lists;
import org.tracts.engine.Metamodels;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.input.Setting;
import org.tracts.input.Yaml;
import org.tracts.io.MetamodelLoader;
import org.tracts.judge.Derivations;
import org.tracts.model.Metamodel;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/**
 * Where a worker finds the metamodel of what a step makes.
 *
 * @param line with the column, where the step stands in the file that the locations name
 */
record StepMetamodel(Metamodels.Locations files, int line, int column, String encoding)
    implements Serializable {

  static StepMetamodel of(Tract models, Position step, Charset encoding) {
    return new StepMetamodel(
        Metamodels.Locations.of(models), step.line(), step.column(), encoding.name());
  }

  /** With classes on which what the step's OCL defines can be read. */
  Metamodel load(MetamodelLoader loader) {
    if (!files.derives()) {
      return loader.load(Lists.map(files.source(), File::toPath)).generated();
    }
    Position place = new Position(files.tract().toPath(), line, column);
    Setting step =
        Yaml.read(place.file()).mapping().all().stream()
            .filter(entry -> entry.value() instanceof Setting.Mapping)
            .flatMap(entry -> entry.value().mapping().get("chain").stream())
            .flatMap(chain -> chain.list().stream())
            .filter(item -> item.position().equals(place))
            .findFirst()
            .orElseThrow(() -> new BadInputException(place, "this file changed during the run"));
    Tract models = TractReader.ofStep(step.mapping(), Charset.forName(encoding));
    Derivations.install(models);
    return models.source().metamodel().generated();
  }
}
