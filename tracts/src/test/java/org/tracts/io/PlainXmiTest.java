package org.tracts.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.resource.impl.ResourceSetImpl;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.ecore.xmi.impl.XMIResourceImpl;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.input.BadInputException;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;

/** Holds the plain reader and writer against EMF's, on random models and on spoilt files. */
class PlainXmiTest {
  private static final String CLASSES =
      """
      @namespace(uri="urn:shop", prefix="s")
      package shop;
      import "http://www.eclipse.org/emf/2002/Ecore";
      enum Mood { calm; cross; }
      abstract class Named { attr String name; val Named[*]#whole parts; ref Named#parts whole; }
      class Shop extends Named {
        val Item[*] items; val Item window; val back.Shelf[*] shelves; !unique ref Item[*] sold;
        attr String[*] signs; transient attr String note; unsettable ref Item best;
      }
      class Item extends Named {
        id attr String code; attr int[1] count; attr Mood[1] mood; attr ecore.EDate made;
        attr String colour = "red"; attr char grade; attr double price; attr int[*] sizes;
        unsettable attr boolean fresh; ref back.Shelf[*]#stock shelves; ref Named maker;
      }
      @namespace(uri="urn:shop:back", prefix="b")
      package back {
        class Shelf extends Named { ref Item[*]#shelves stock; }
      }
      """;

  private static final List<String> TEXTS =
      List.of(
          "a", "b", "p1", "", " two words ", "<&>\"'", "é€中", "]]>", "a\nb\t\r", "😀", "\u0085");

  private static final List<String> SPOILERS =
      List.of(
          "",
          " ",
          "\n",
          "\r",
          "\t",
          "<",
          ">",
          "/",
          "&",
          "\"",
          "'",
          "#",
          ":",
          "0",
          "x",
          "é",
          "&amp;",
          "&#0;",
          "]]>",
          "<!---->",
          " name=\"n\"",
          "<window/>",
          "<parts/>",
          " xmi:id=\"i\"",
          "\uffff");

  private static Metamodel shop;

  @BeforeAll
  static void load(@TempDir Path folder) throws IOException {
    shop = new MetamodelLoader().load(List.of(Files.writeString(folder.resolve("s.emf"), CLASSES)));
  }

  @Test
  void aModelIsWrittenAndReadAsEmfDoes() throws IOException {
    Random random = new Random(1);
    int plain = 0;
    for (int i = 0; i < 400; i++) {
      XmiResource model = i % 2 == 0 ? ModelFiles.newSourceResource() : empty();
      fill(model, random);
      String expected = text(model.writeAny(dangling -> {}));
      assertThat(text(model.write(dangling -> {}))).isEqualTo(expected);
      boolean read = isReadAlike(expected.getBytes(StandardCharsets.UTF_8));
      if (PlainXmiWriter.write(model).isPresent()) {
        assertThat(read).as(expected).isTrue();
        plain++;
      }
    }
    assertThat(plain).isBetween(100, 380);
  }

  @Test
  void aSpoiltFileIsReadAsEmfDoesOrLeftToIt() throws IOException {
    Random random = new Random(2);
    int plain = 0;
    for (int i = 0; i < 100; i++) {
      XmiResource model = empty();
      fill(model, random);
      String sound = text(model.writeAny(dangling -> {}));
      for (int j = 0; j < 60; j++) {
        int from = random.nextInt(sound.length());
        int to = Math.min(sound.length(), from + random.nextInt(3));
        byte[] spoilt =
            (sound.substring(0, from) + any(SPOILERS, random) + sound.substring(to))
                .getBytes(StandardCharsets.UTF_8);
        if (j == 0) {
          spoilt[random.nextInt(spoilt.length)] = (byte) random.nextInt();
        }
        plain += isReadAlike(spoilt) ? 1 : 0;
      }
    }
    assertThat(plain).isBetween(100, 3_000);
  }

  @Test
  void aLinkOutOfTheFileIsLeftToEmf() throws IOException {
    XmiResource model = ModelFiles.newSourceResource();
    EObject root = create("Shop");
    root.eSet(root.eClass().getEStructuralFeature("best"), create("Item"));
    model.getContents().add(root);
    List<String> dangling = new ArrayList<>();

    model.write(dangling::add);

    assertThat(dangling).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"class XMI { val XMI[*] parts; }", "class C { val C[*] XMI; }"})
  void anElementCalledXmiIsRefused(String declared, @TempDir Path folder) throws IOException {
    Metamodel metamodel = metamodel(declared, folder);
    EClass type = metamodel.concreteClasses().get(0);
    EObject root = EcoreUtil.create(type);
    Features.list(root, type.getEStructuralFeature(0)).add(EcoreUtil.create(type));

    assertThatThrownBy(() -> ModelFiles.write(List.of(root)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("o.emf", "an element called XMI");
  }

  @Test
  void featuresThatStartLikeANamespaceAreReadBackUnderAnyFileName(@TempDir Path folder)
      throws IOException {
    Metamodel metamodel = metamodel("class C { attr String xmlnsXsi; ref C xmlnsOwner; }", folder);
    EClass type = metamodel.concreteClasses().get(0);
    EObject root = EcoreUtil.create(type);
    root.eSet(type.getEStructuralFeature(0), "urn:xsi");
    root.eSet(type.getEStructuralFeature(1), root);
    Path file = Files.write(folder.resolve("m.xmi"), ModelFiles.write(List.of(root)));

    Resource plain = new XMIResourceImpl(XmiResource.uri(file));
    new ResourceSetImpl().getResources().add(plain);
    metamodel.registerIn(plain.getResourceSet().getPackageRegistry());
    plain.load(Map.of());

    assertThat(EcoreUtil.equals(plain.getContents(), List.of(root))).isTrue();
    assertThat(EcoreUtil.equals(ModelFiles.read(metamodel, file).roots(), List.of(root))).isTrue();
  }

  private static Metamodel metamodel(String declared, Path folder) throws IOException {
    String text = "@namespace(uri=\"urn:odd\", prefix=\"o\") package odd; " + declared;
    return new MetamodelLoader().load(List.of(Files.writeString(folder.resolve("o.emf"), text)));
  }

  /** False if the plain reader gave up. */
  private static boolean isReadAlike(byte[] xmi) {
    XmiResource ours = empty();
    if (!PlainXmiReader.read(ours, xmi)) {
      assertThat(ours.isLoaded()).isFalse();
      return false;
    }
    XmiResource theirs = empty();
    theirs.parseAny(xmi);
    assertThat(portrait(ours)).as(text(xmi)).isEqualTo(portrait(theirs));
    return true;
  }

  private static List<Object> portrait(XmiResource file) {
    List<Object> lines = new ArrayList<>(List.of(file.isLoaded(), file.isModified()));
    file.flaws().forEach(flaw -> lines.add(flaw.message()));
    Model model = new Model(file.getContents());
    for (EObject object : model.objects()) {
      lines.add(Model.describe(object) + " " + file.position(object));
      for (EStructuralFeature feature : object.eClass().getEAllStructuralFeatures()) {
        lines.add(object.eIsSet(feature));
        for (Object value : Features.values(object, feature)) {
          lines.add(value instanceof EObject other ? model.indexOf(other) : value);
        }
      }
    }
    return lines;
  }

  private static void fill(XmiResource file, Random random) {
    do {
      file.getContents().add(create("Shop"));
    } while (random.nextInt(3) == 0);
    List<EObject> objects = new ArrayList<>(file.getContents());
    for (int step = random.nextInt(40); step > 0; step--) {
      EObject owner = any(objects, random);
      EStructuralFeature feature = any(owner.eClass().getEAllStructuralFeatures(), random);
      Object value;
      if (feature instanceof EReference reference) {
        EObject target =
            reference.isContainment()
                ? EcoreUtil.create(any(shop.concreteClasses(), random))
                : any(objects, random);
        if (reference.isContainer()
            || !reference.getEType().isInstance(target)
            || !reference.isMany() && owner.eIsSet(reference)) {
          continue;
        }
        objects.add(target);
        value = target;
      } else {
        value = value((EDataType) feature.getEType(), random);
      }
      if (!feature.isMany()) {
        owner.eSet(feature, value);
      } else if (value != null) {
        Features.list(owner, feature).add(value);
      }
    }
  }

  private static Object value(EDataType type, Random random) {
    return switch (type.getName()) {
      case "Mood" -> any(((EEnum) type).getELiterals(), random);
      case "EInt" -> random.nextInt(-1, 2);
      case "EChar" -> (char) random.nextInt(300);
      case "EDouble" -> random.nextGaussian();
      case "EBoolean" -> random.nextBoolean();
      case "EDate" -> new Date(random.nextInt());
      default -> random.nextInt(12) == 0 ? null : any(TEXTS, random);
    };
  }

  private static EObject create(String name) {
    return EcoreUtil.create((EClass) shop.roots().get(0).getEClassifier(name));
  }

  private static XmiResource empty() {
    return ModelFiles.newResource(shop, Path.of("m.xmi"));
  }

  private static <T> T any(List<T> all, Random random) {
    return all.get(random.nextInt(all.size()));
  }

  private static String text(byte[] bytes) {
    return new String(bytes, StandardCharsets.UTF_8);
  }
}
