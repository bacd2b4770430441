package org.tracts.population.generative;

import java.util.List;
import org.tracts.collect.Lists;
import org.tracts.model.Model;
import org.tracts.ocl.Definitions;

/** A model that a {@link ModelMutator} made. It keeps its multiplicities, and may be invalid. */
public final class EditedModel {
  private final BuiltModel built;
  private final Model model;
  private Snapshot snapshot;

  EditedModel(List<DraftObject> objects, Definitions definitions) {
    built = new BuiltModel(objects, definitions, null);
    model = new Model(built.roots());
  }

  BuiltModel built() {
    return built;
  }

  /** Its objects, which are in no resource. */
  public Model model() {
    return model;
  }

  /** The model as it was made, whatever has become of its objects. */
  public Snapshot snapshot() {
    if (snapshot == null) {
      snapshot = new Snapshot(Lists.map(model.objects(), built::draft));
    }
    return snapshot;
  }
}
