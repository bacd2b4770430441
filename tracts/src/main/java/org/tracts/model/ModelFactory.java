package org.tracts.model;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.CharUtils;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.impl.EFactoryImpl;

/**
 * Makes the objects of a package that was read from a file. EMF would build a subclass of {@code
 * ENamedElement} on Ecore's own, which is abstract.
 */
public final class ModelFactory extends EFactoryImpl {
  private static final int PLAIN_NAME_LENGTH = 200;

  private final boolean fromSchema;
  private final Map<EClass, ClassShape> shapes = new ConcurrentHashMap<>();

  public ModelFactory(boolean fromSchema) {
    this.fromSchema = fromSchema;
  }

  /** Whether the package's file gives names from an XML Schema. */
  public static boolean isFromSchema(EPackage pack) {
    return pack.getEFactoryInstance() instanceof ModelFactory factory && factory.fromSchema;
  }

  /**
   * The features that XMI holds for the class, in their order. Null unless each is simply an
   * attribute, a link or a part, under its own name. The array is not to be changed.
   */
  public static EStructuralFeature[] plainFeatures(EClass type) {
    ClassShape shape = shape(type);
    return shape == null ? null : shape.plainFeatures;
  }

  /** Whether it is a short XML name in ASCII, without a prefix. */
  public static boolean isPlainName(String name) {
    boolean plain = name != null && !name.isEmpty() && name.length() <= PLAIN_NAME_LENGTH;
    for (int i = 0; plain && i < name.length(); i++) {
      char letter = name.charAt(i);
      plain =
          CharUtils.isAsciiAlpha(letter)
              || letter == '_'
              || i > 0 && (CharUtils.isAsciiNumeric(letter) || letter == '.' || letter == '-');
    }
    return plain;
  }

  static ClassShape shape(EClass type) {
    if (type.getEPackage() == null
        || !(type.getEPackage().getEFactoryInstance() instanceof ModelFactory factory)) {
      return null;
    }
    ClassShape shape = factory.shapes.get(type);
    // EMF makes a new list when the class changes.
    if (shape == null || shape.features != type.getEAllStructuralFeatures()) {
      shape = new ClassShape(type);
      factory.shapes.put(type, shape);
    }
    return shape;
  }

  /** For default values, and for what transformations convert. */
  @Override
  public Object createFromString(EDataType type, String text) {
    return text != null && JavaValues.reader(type.getInstanceClass()).isPresent()
        ? XmiLiterals.read(type, text)
        : super.createFromString(type, text);
  }

  @Override
  public EObject create(EClass type) {
    if (type.isAbstract()) {
      return super.create(type);
    }
    return Features.isMapEntry(type) ? basicCreate(type) : ModelObject.of(type);
  }
}
