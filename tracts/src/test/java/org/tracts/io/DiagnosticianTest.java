package org.tracts.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.emf.common.util.Diagnostic;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.eclipse.emf.ecore.resource.impl.ResourceSetImpl;
import org.eclipse.emf.ecore.util.Diagnostician;
import org.eclipse.emf.ecore.xmi.impl.XMIResourceImpl;
import org.eclipse.emf.emfatic.core.EmfaticResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.model.Features;
import org.tracts.model.Model;

/** Holds reading and conformance against plain EMF, on classes of its own, over random files. */
class DiagnosticianTest {
  private static final int FILES = 300;
  private static final int SIZE = 4;

  /**
   * Text to put in place of other text. EMF misses what the {@code silent} ones break, and the
   * others may happen to do no harm.
   */
  private record Spoiler(String pattern, String replacement, boolean silent) {}

  private static final List<Spoiler> SPOILERS =
      List.of(
          new Spoiler(" surname='s'", "", false),
          new Spoiler(" surname='s'", " surname=''", false),
          new Spoiler("year='1'", "year='one'", false),
          new Spoiler("year='1'", "", false),
          new Spoiler("mood='cross'", "mood='glad'", false),
          new Spoiler("marks='1'", "marks='1 2 3'", false),
          new Spoiler("marks='1'", "marks='1 2 3 4'", false),
          new Spoiler("<rooms/>", "<rooms/>".repeat(38), false),
          new Spoiler("<rooms/>", "<rooms/>".repeat(37), false),
          new Spoiler("<rooms/>", "", false),
          new Spoiler("<hall/>", "<others/>", false),
          new Spoiler("<hall/>", "<hall xsi:type='s:Page'/>", false),
          new Spoiler("<hall/>", "<pupils code='p1' surname='s'/>", false),
          new Spoiler("<hall/>", "<notes key='k'/>", false),
          new Spoiler("<hall/>", "<notes key='other'/>", false),
          new Spoiler("best='p\\d'", "best='//@rooms.0'", false),
          new Spoiler("best='p\\d'", "best='p9'", false),
          new Spoiler("best='p\\d'", "best='missing.xmi#/'", false),
          new Spoiler("friends='", "friends='p9 ", false),
          new Spoiler("<hall/>", "<hall/><hall/>", true),
          new Spoiler("<hall/>", "<hall xmi:id='h'/><pages xmi:id='h'/>", true),
          new Spoiler("best='(p\\d)'", "best='$1 p0'", true),
          new Spoiler("friends='", "friends='//@rooms.0 ", true),
          new Spoiler("friends='(p\\d)", "friends='$1 $1", true),
          new Spoiler("marks='1'", "marks='1 1'", true),
          new Spoiler("2020-01-02", "2020-13-45", true),
          new Spoiler("away='true'", "away='ture'", true));

  @Test
  void whatEmfRejectsIsRejectedAndWhatItAcceptsIsReadAlike(@TempDir Path folder)
      throws IOException {
    School school = School.in(folder);
    Resource plain = new EmfaticResource(URI.createURI("school.emf"));
    new ResourceSetImpl().getResources().add(plain);
    plain.load(new ByteArrayInputStream(Files.readAllBytes(school.file())), null);
    Random random = new Random(12);
    int valid = 0;
    for (int i = 0; i < FILES; i++) {
      Spoiler spoiler = SPOILERS.get(i % SPOILERS.size());
      String sound = randomModel(random);
      String text = i % 5 == 0 ? sound : spoil(sound, spoiler, random);
      Model ours = school.read(text);
      List<EObject> theirs = readIfValid((EPackage) plain.getContents().get(0), text);
      boolean conforms = !theirs.isEmpty() && (text.equals(sound) || !spoiler.silent());
      assertThat(School.faults(ours).isEmpty()).as(text).isEqualTo(conforms);
      if (conforms) {
        valid++;
        assertThat(portrait(ours)).as(text).isEqualTo(portrait(new Model(theirs)));
        List<EObject> again =
            readIfValid((EPackage) plain.getContents().get(0), School.write(ours));
        assertThat(portrait(new Model(again))).as(text).isEqualTo(portrait(ours));
      }
    }
    assertThat(valid).isBetween(FILES / 4, FILES * 3 / 4);
  }

  private static String spoil(String text, Spoiler spoiler, Random random) {
    List<Integer> starts =
        Pattern.compile(spoiler.pattern()).matcher(text).results().map(MatchResult::start).toList();
    int at = starts.get(random.nextInt(starts.size()));
    return text.substring(0, at)
        + text.substring(at).replaceFirst(spoiler.pattern(), spoiler.replacement());
  }

  /** Four teachers at most, since plain EMF misjudges a longer list of this kind. */
  private static String randomModel(Random random) {
    int[] tutors = random.ints(SIZE, 0, SIZE).toArray();
    int taught = random.nextInt(1 << SIZE * SIZE);
    StringBuilder text = new StringBuilder("tour='//@rooms.3 //@rooms.0 //@rooms.3'>");
    for (int i = 0; i < SIZE; i++) {
      int self = i;
      IntStream all = IntStream.range(0, SIZE);
      text.append(
          "<teachers tutees='%s' taught='%s'/>"
              .formatted(
                  some("p", all.filter(pupil -> tutors[pupil] == self), random),
                  some(
                      "p",
                      IntStream.range(0, SIZE)
                          .filter(pupil -> (taught >> self * SIZE + pupil & 1) > 0),
                      random)));
      text.append(
          ("<pupils code='p%d' surname='s' year='1' mood='cross' marks='1' away='true'"
                  + " born='2020-01-02' best='p%d' friends='%s' tutor='//@teachers.%d' teachers='%s'/>")
              .formatted(
                  i,
                  random.nextInt(SIZE),
                  some("p", IntStream.rangeClosed(0, random.nextInt(SIZE)), random),
                  tutors[i],
                  some(
                      "//@teachers.",
                      IntStream.range(0, SIZE)
                          .filter(teacher -> (taught >> teacher * SIZE + self & 1) > 0),
                      random)));
    }
    return (text + "<rooms/>".repeat(SIZE) + "<hall/><notes key='k'/>").replaceAll(" \\w+=''", "");
  }

  private static String some(String prefix, IntStream numbers, Random random) {
    List<String> names = new ArrayList<>(numbers.mapToObj(number -> prefix + number).toList());
    Collections.shuffle(names, random);
    return String.join(" ", names);
  }

  private static List<EObject> readIfValid(EPackage pack, String text) {
    return readIfValid(pack, School.xmi(text));
  }

  private static List<EObject> readIfValid(EPackage pack, byte[] xmi) {
    ResourceSet set = new ResourceSetImpl();
    set.getPackageRegistry().put(pack.getNsURI(), pack);
    Resource resource = new XMIResourceImpl(URI.createURI("m.xmi"));
    set.getResources().add(resource);
    try {
      resource.load(new ByteArrayInputStream(xmi), null);
    } catch (IOException refused) {
      return List.of();
    }
    Diagnostic result = Diagnostician.INSTANCE.validate(resource.getContents().get(0));
    return result.getSeverity() == Diagnostic.OK ? resource.getContents() : List.of();
  }

  private static List<String> portrait(Model model) {
    return model.objects().stream()
        .flatMap(
            object ->
                Features.stored(object.eClass()).stream()
                    .map(
                        feature ->
                            Features.values(object, feature).stream()
                                .map(
                                    value ->
                                        value instanceof EObject target
                                                && model.indexOf(target) >= 0
                                            ? "#" + model.indexOf(target)
                                            : value.toString())
                                .collect(Collectors.joining(" ", feature.getName() + "=", ""))))
        .toList();
  }
}
