package org.tracts.engine.java.coverage;

import java.io.StringReader;
import java.util.AbstractCollection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.impl.MinimalEObjectImpl;
import org.eclipse.emf.ecore.resource.Resource;

/** Transformations of an Ecore package with a class that has an attribute. */
final class Fixtures {
  private Fixtures() {}

  /** One decision of each kind. */
  public static final class Decisions {
    private static final Set<String> RESERVED = Set.of("inSet");
    private static final Map<String, Integer> CODES =
        Collections.unmodifiableMap(new HashMap<>(Map.of("inMap", 1)));
    private static final Map<String, Integer> OTHERS = Map.of("orDefault", 1);

    private int taken;

    enum Size {
      SMALL,
      LARGE
    }

    public void transform(Resource source, Resource target) {
      EPackage pack = (EPackage) source.getContents().get(0);
      EClassifier first = pack.getEClassifiers().get(0);
      EAttribute attribute = ((EClass) first).getEAttributes().get(0);
      int bound = attribute.getUpperBound();
      taken += bound * 2 == 1000 ? 1 : 0;
      taken += (long) bound == 5_000_000_000L ? 1 : 0;
      taken += bound + 0.5 == 77.5 ? 1 : 0;
      taken +=
          switch (bound) {
            case 31, 4_000 -> 1;
            default -> 0;
          };
      String name = pack.getName();
      taken += "equal".equals(name) || Objects.equals(name, "objects") ? 1 : 0;
      taken += name.startsWith("pre") || name.endsWith("post") || name.contains("mid") ? 1 : 0;
      taken += name.charAt(0) == '_' ? 1 : 0;
      taken += RESERVED.contains(name) || CODES.get(name) != null ? 1 : 0;
      taken += OTHERS.getOrDefault(name, 0);
      taken +=
          switch (name) {
            case "Aa" -> 1;
            case "BB" -> 2;
            default -> 0;
          };
      taken +=
          switch (Size.valueOf(pack.getNsPrefix())) {
            case SMALL -> 0;
            case LARGE -> 1;
          };
      taken += pack.eGet(EcorePackage.Literals.EPACKAGE__NS_URI).equals("reflective") ? 1 : 0;
      taken += pack.getEClassifiers().size() > 3 ? 1 : 0;
      taken += first instanceof EEnum ? 1 : 0;
      taken += attribute.getDefaultValueLiteral() == null ? 0 : 1;
      taken += read(first, "name").hashCode() + read(attribute, "name").hashCode();
    }

    private static Object read(EObject object, String feature) {
      return object.eGet(object.eClass().getEStructuralFeature(feature));
    }
  }

  /** It throws all that it can see of how it runs. */
  public static final class Witness {
    private final List<Object> seen = new ArrayList<>();
    private final String made;

    Witness() {
      this(new String("a").equals("a") ? "yes" : "no");
    }

    private Witness(String made) {
      this.made = made;
    }

    public void transform(Resource source, Resource target) {
      for (double real : new double[] {Double.NaN, -0.0, 1}) {
        float single = (float) real;
        seen.add(List.of(real < 0, real >= 0, real == 0, single > 0, single <= 0));
      }
      for (long whole : new long[] {Long.MIN_VALUE, Long.MAX_VALUE - 1, Long.MAX_VALUE}) {
        seen.add(whole < Long.MAX_VALUE);
      }
      Collection<String> nosy =
          new AbstractCollection<>() {
            @Override
            public Iterator<String> iterator() {
              seen.add("iterator");
              return Collections.emptyIterator();
            }

            @Override
            public int size() {
              seen.add("size");
              return 0;
            }
          };
      seen.add(nosy.contains(made) || Collections.unmodifiableCollection(nosy).isEmpty());
      Map<String, Integer> recent = new LinkedHashMap<>(4, 1, true);
      List.of("a", "b").forEach(key -> recent.put(key, 0));
      seen.add(recent.getOrDefault("a", 1) + " " + recent);
      int end = made.indexOf('?');
      seen.add(end == made.charAt(0));
      EObject hashed =
          new MinimalEObjectImpl() {
            @Override
            public int hashCode() {
              seen.add("hashCode");
              return 0;
            }

            @Override
            public boolean equals(Object other) {
              return seen.add("equals");
            }
          };
      ((EPackage) source.getContents().get(0)).getName();
      seen.add(hashed == source.getContents().get(0));
      try (StringReader reader = new StringReader(made)) {
        seen.add(reader.markSupported());
        seen.add(source.getEObject("none").equals(made));
      } catch (NullPointerException e) {
        seen.add(e.getMessage());
      } finally {
        seen.add(IntStream.range(0, 999).parallel().filter(each -> each % 3 == 0).sum());
      }
      seen.add(Witness.class.getDeclaredMethods().length);
      seen.add(Witness.class.getDeclaredFields().length);
      seen.add(Witness.class.getProtectionDomain().getCodeSource().getLocation());
      throw new IllegalStateException(seen.toString());
    }
  }

  /** Only a package called "table" makes it read a class that has an initializer. */
  public static final class Lazy {
    public static void transform(Resource source, Resource target) {
      if (((EPackage) source.getContents().get(0)).getName().equals("table")) {
        target.setModified(Table.ROWS.isEmpty());
      }
      target.setModified(new Generated().isBig());
    }
  }

  /** It does without a class that cannot be initialised. */
  public static final class Tolerant {
    public static void transform(Resource source, Resource target) {
      try {
        target.setModified(Broken.SIZE > 0);
      } catch (LinkageError absent) {
        target.setModified(isWanted((EPackage) source.getContents().get(0)));
      }
    }

    private static boolean isWanted(EPackage pack) {
      return pack.getName().equals("wanted");
    }
  }

  static final class Broken {
    static final int SIZE = Integer.parseInt("none");
  }

  /** It looks a name up in a list many times, and then compares it. */
  public static final class Busy {
    public static void transform(Resource source, Resource target) {
      String name = ((EPackage) source.getContents().get(0)).getName();
      List<String> all = new ArrayList<>(Collections.nCopies(200, "entry"));
      for (int i = 0; i < 3_000; i++) {
        target.setModified(all.contains(name));
      }
      target.setModified(name.equals("late"));
    }
  }

  static final class Table {
    static final List<String> ROWS = rows();

    private static List<String> rows() {
      return List.of("row");
    }
  }

  /** As EMF would generate it. */
  static final class Generated extends MinimalEObjectImpl {
    boolean isBig() {
      return eContents().size() > 1;
    }
  }
}
