package org.tracts.tract;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.emf.ecore.EReference;
import org.tracts.input.Setting;
import org.tracts.model.Metamodel;
import org.tracts.ocl.Side;
import org.tracts.scope.ClassFeature;

/** Divides the metamodel of a side among the inputs or outputs that the transformation has. */
final class Submodels {

  private Submodels() {}

  /** {@code crossing} lists the references that may point from one input into another. */
  static Metamodel ofSource(
      Metamodel declared, Optional<Transformation> transformation, Optional<Setting> crossing) {
    Map<String, List<Path>> inputs = files(Side.SOURCE, declared, transformation);
    if (inputs.isEmpty() && crossing.isPresent()) {
      throw crossing.get().error("this is for a transformation with several 'drawn' inputs");
    }
    if (inputs.isEmpty()) {
      return declared;
    }
    // The list may name classes that only the division makes.
    List<ClassFeature> links = new ArrayList<>();
    Metamodel divided =
        declared.divided(
            inputs, (owner, link) -> links.stream().anyMatch(one -> one.covers(owner, link)));
    crossing.map(Setting::list).orElse(List.of()).forEach(item -> links.add(link(item, divided)));
    return divided;
  }

  static Metamodel ofTarget(Metamodel declared, Optional<Transformation> transformation) {
    Map<String, List<Path>> outputs = files(Side.TARGET, declared, transformation);
    return outputs.isEmpty() ? declared : declared.divided(outputs, (owner, link) -> true);
  }

  private static Map<String, List<Path>> files(
      Side side, Metamodel declared, Optional<Transformation> transformation) {
    return transformation.map(program -> program.submodels(side, declared)).orElse(Map.of());
  }

  private static ClassFeature link(Setting item, Metamodel metamodel) {
    ClassFeature member = ClassFeature.parse(item, metamodel);
    if (!(member.feature() instanceof EReference link)
        || link.isContainment()
        || link.isContainer()) {
      throw item.error(item.string() + " is no cross-reference, so it cannot leave its model");
    }
    return member;
  }
}
