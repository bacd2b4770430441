package org.tracts.ocl.parser;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.EcoreFactory;
import org.eclipse.ocl.expressions.CollectionKind;
import org.tracts.model.Metamodel;
import org.tracts.ocl.Definition;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Side;

/** Declares the properties that no user defines: those of {@code Tract}. */
public final class BuiltInProperties {

  private BuiltInProperties() {}

  public static void declare(
      Map<Side, Metamodel> sides, EClass tract, ClassLookup root, Definitions definitions) {
    Map<String, List<Definition.Extent>> extents = new LinkedHashMap<>();

    for (Side side : sides.keySet()) {
      for (EClass type : sides.get(side).classes()) {
        String name = StringUtils.uncapitalize(type.getName());
        Definition.Extent extent = new Definition.Extent(side, type);
        for (String key : List.of(name, side.prefix() + "_" + name)) {
          extents.computeIfAbsent(key, k -> new ArrayList<>()).add(extent);
        }
      }
    }
    if (sides.size() > 1) {
      extents.values().removeIf(meanings -> meanings.size() > 1);
      for (String name : extents.keySet()) {
        Definition.Extent extent = extents.get(name).get(0);
        EClassifier type =
            new TypeLattice(root).collection(CollectionKind.SET_LITERAL, extent.type());
        definitions.add(property(tract, name, type, root, definitions), tract, extent);
      }
    }
  }

  /** Makes a property known to the parser, and leaves its class as it is. */
  public static EStructuralFeature property(
      EClassifier owner, String name, EClassifier type, ClassLookup root, Definitions definitions) {
    EStructuralFeature property =
        type instanceof EClass
            ? EcoreFactory.eINSTANCE.createEReference()
            : EcoreFactory.eINSTANCE.createEAttribute();
    property.setName(name);
    property.setEType(type);
    root.addHelperProperty(owner, property);
    definitions.declare(property, owner);
    return property;
  }
}
