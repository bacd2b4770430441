package org.tracts.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tracts.io.School.faults;
import static org.tracts.io.School.values;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.emf.common.util.EList;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.model.Features;
import org.tracts.model.Model;

class XmiTest {
  private static School school;

  @BeforeAll
  static void load(@TempDir Path folder) {
    school = School.in(folder);
  }

  /** {@code <p} stands for a pupil with what it must have. */
  private static String expand(String text) {
    return text.replaceAll("<p\\b", "<pupils surname='x'").replace("</p>", "</pupils>");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      textBlock =
          """
          ><hall/><hall/> => School.hall
          ><name value='lost'/> => Named.name
          ><rooms>lost</rooms> => Room
          name='a'><name>b</name> => Named.name
          ><name>a</name><name>b</name> => Named.name
          ><p best='/ //@pupils.0'/> => Pupil.best
          ><p><best href='#//@pupils.0'/><best href='#//@pupils.1'/></p><p/> => Pupil.best
          ><rooms xmi:id='a'/><rooms xmi:id='a'/> => Room
          ><p code='a'/><p code='a'/> => Pupil
          ><p friends='//@rooms.0'/><rooms/> => Pupil.friends
          ><p best='//@rooms.0'/><rooms/> => Pupil.best
          ><p><friends href='#//@rooms.0'/></p><rooms/> => Pupil.friends
          ><p><friends xmi:idref='r'/></p><rooms xmi:id='r'/> => Pupil.friends
          tour='//@rooms.1'><rooms xsi:type='s:Page'/><rooms/> => School.rooms
          ><others name='a'/> => School.others
          ><others xsi:type='s:Nothing'/> => School.others
          ><p friends='nobody'/> => Pupil.friends
          ><p friends='no:body'/> => Pupil.friends
          ><p friends='//@pupils.7'/> => Pupil.friends
          ><p friends='//@pupils.x'/> => Pupil.friends
          ><p friends='elsewhere.xmi#/'/> => Pupil.friends
          ><p code='a' friends='a a'/> => Pupil.friends
          ><p marks='1 1'/> => Pupil.marks
          ><p marks='1 2 3 4'/> => Pupil.marks
          ><p marks='1 x'/> => Pupil.marks
          ><teachers tutees='a'/><teachers tutees='b'/><p code='a' tutor='//@teachers.1'/><p code='b'/> => Pupil.tutor, Teacher.tutees
          ><teachers tutees='a'/><teachers tutees='a'/><p code='a'/> => Pupil.tutor
          ><teachers room='//@hall'/><teachers room='//@hall'/><hall/> => Room.keeper
          ><teachers school='//@annex'/><annex/> => Employed.school
          hall='//@rooms.0'><rooms/> => School.hall
          annex='/'> => School.annex
          ><notes key='a'/><notes key='a'/> => School.notes
          ><p born='2020-13-45'/> => Pupil.born
          ><p born='2021-02-29'/> => Pupil.born
          ><p born='2020-01-01T25:00'/> => Pupil.born
          ><p born='2020-01-01 or so'/> => Pupil.born
          ><p born='2020-01-01T10:00:00+25:00'/> => Pupil.born
          ><p away='yes'/> => Pupil.away
          ><p grade='AB'/> => Pupil.grade
          ><p height='1e99'/> => Pupil.height
          ><p year='3000000000'/> => Pupil.year
          ><p mood='glad'/> => Pupil.mood
          """)
  void aFlawIsNamedByItsFeature(String text, String places) {
    assertThat(faults(school.read(expand(text)))).containsOnly(places.split(", "));
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      delimiter = '|',
      textBlock =
          """
          ><teachers tutees='a' taught='a'/><p code='a'/>
          ><teachers/><p tutor='//@teachers.0' teachers='//@teachers.0'/>
          ><teachers xmi:id='t:1' school='/' tutees='a' taught='a'/><p code='a' tutor='t:1' teachers='t:1'/>
          ><teachers><tutees href='#a'/><taught xmi:idref='a'/></teachers><p code='a'><tutor href='m.xmi#//@teachers.0'/></p>
          """)
  void aLinkMayBeGivenAtEitherEndAndInAnyForm(String text) {
    Model model = school.read(expand(text));
    EObject teacher = model.objects().get(1);
    EObject pupil = model.objects().get(2);
    assertThat(faults(model)).isEmpty();
    assertThat(List.of(values(teacher, "tutees"), values(teacher, "taught")))
        .containsOnly(List.of(pupil));
    assertThat(List.of(values(pupil, "tutor"), values(pupil, "teachers")))
        .containsOnly(List.of(teacher));
  }

  @Test
  void aFileThatNoJudgeWillSeeIsRefusedWithItsLine() {
    XmiResource resource = ModelFiles.newResource(school.metamodel(), Path.of("m.xmi"));
    assertThatThrownBy(() -> resource.read(School.xmi(">\n<annex><hall/><hall/></annex>")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("m.xmi:2", "'hall' of School //@annex may have one value");
  }

  @Test
  void aListThatLeavesOutALinkIsAFlawThatLosesNothing() {
    XmiResource resource = ModelFiles.newResource(school.metamodel(), Path.of("m.xmi"));
    resource.read(
        School.xmi(expand("><teachers tutees='a'/><p code='a'/><p tutor='//@teachers.0'/>")));
    Model model = new Model(resource.getContents());
    assertThat(values(model.objects().get(1), "tutees")).isEqualTo(model.objects().subList(2, 4));
    assertThat(faults(model)).containsExactly("Pupil.tutor");
  }

  @ParameterizedTest
  @CsvSource({
    "2020-03-04T05:06:07.123456+0000, 2020-03-04T05:06:07.123Z",
    "2020-03-04T05:06:07.5Z, 2020-03-04T05:06:07.500Z",
    "2020-03-04T05:06:07+02:00, 2020-03-04T03:06:07Z",
    "2020-02-29T05:06-0130, 2020-02-29T06:36:00Z"
  })
  void aTimeIsReadAsItIsMeant(String text, Instant meant) throws IOException {
    Model model = school.read(School.write(school.read(expand("><p born='" + text + "'/>"))));
    assertThat(values(model.objects().get(1), "born")).isEqualTo(List.of(Date.from(meant)));
  }

  @Test
  void aReferenceThatIsNotUniqueKeepsItsRepeats() throws IOException {
    String entries = "'//@rooms.0 //@rooms.1 //@rooms.0'";
    Model model =
        school.read(
            School.write(school.read("tour=" + entries + " log=" + entries + "><rooms/><rooms/>")));
    assertThat(faults(model)).isEmpty();
    EObject copy = EcoreUtil.copy(model.roots().get(0));
    List<?> rooms = values(copy, "rooms");
    assertThat(List.of(values(copy, "tour"), values(copy, "log")))
        .containsOnly(List.of(rooms.get(0), rooms.get(1), rooms.get(0)));
    Features.list(copy, copy.eClass().getEStructuralFeature("log")).add(rooms.get(0));
    assertThat(values(copy, "log")).hasSize(4);
  }

  @Test
  void bothEndsOfAContainmentMayComeFromASecondSuperclass() {
    Model model = school.read(">" + "<teachers/>".repeat(6) + "<annex/>");
    assertThat(faults(model)).isEmpty();
    EObject root = model.roots().get(0);
    EObject annex = (EObject) values(root, "annex").get(0);
    EObject teacher = (EObject) values(root, "teachers").get(0);
    teacher.eSet(teacher.eClass().getEStructuralFeature("school"), annex);
    assertThat(values(root, "teachers")).hasSize(5);
    assertThat(values(annex, "teachers")).isEqualTo(List.of(teacher));
    assertThat(faults(new Model(model.roots()))).isEmpty();
  }

  @Test
  void anAttributeCalledHrefIsAValue() throws IOException {
    Model model =
        school.read("><pages href='a#b'><xmlns>c</xmlns><next href='#//@pages.0'/></pages>");
    byte[] written = School.write(model);
    assertThat(new String(written, StandardCharsets.UTF_8)).contains("<href>a#b</href>");
    EObject page = school.read(written).objects().get(1);
    assertThat(List.of(values(page, "href"), values(page, "xmlns"), values(page, "next")))
        .containsExactly(List.of("a#b"), List.of("c"), List.of(page));
  }

  @Test
  void aMandatoryAttributeIsWrittenAtItsDefault() throws IOException {
    assertThat(new String(School.write(school.read(expand("><p/>"))), StandardCharsets.UTF_8))
        .contains("<pupils surname=\"x\" year=\"0\" mood=\"calm\"/>");
  }

  private static String nested(int levels) {
    return ">" + "<annex>".repeat(levels - 1) + "</annex>".repeat(levels - 1);
  }

  @Test
  void theLimitsOfXmlAreOursAndNotTheJdks() throws IOException {
    assertThat(school.read(School.write(school.read(nested(3_000)))).objects()).hasSize(3_000);
    String namespaces =
        IntStream.range(0, 300)
            .mapToObj(i -> "xmlns:n" + i + "='urn:n' ")
            .collect(Collectors.joining());
    assertThat(
            values(
                school.read(namespaces + "name='" + "&amp;".repeat(150_000) + "'>").roots().get(0),
                "name"))
        .isEqualTo(List.of("&".repeat(150_000)));
    assertThatThrownBy(() -> school.read(nested(Limit.XML_DEPTH.max() + 1)))
        .hasMessageContaining(Limit.XML_DEPTH.exceeded());
    assertThatThrownBy(() -> school.read("><" + "n".repeat(Limit.XML_NAME.max() + 1) + "/>"))
        .hasMessageContaining(Limit.XML_NAME.exceeded());
  }

  @Test
  void anIdIsFoundAfterTheModelChanges() {
    Model model = school.read(expand("><p code='a' best='b'/><p code='b'/>"));
    EObject first = model.objects().get(1);
    first.eSet(first.eClass().getEStructuralFeature("code"), "c");
    assertThat(first.eResource().getEObject("c")).isSameAs(first);
    assertThat(first.eResource().getEObject("a")).isNull();
    EObject added = EcoreUtil.create(first.eClass());
    added.eSet(added.eClass().getEIDAttribute(), "d");
    Features.list(first.eContainer(), first.eContainingFeature()).add(added);
    assertThat(first.eResource().getEObject("d")).isSameAs(added);
    EcoreUtil.remove(added);
    assertThat(first.eResource().getEObject("d")).isNull();
  }

  @Test
  void aLongListFindsItsEntriesAsAPlainOneDoes() {
    Model model = school.read(">" + "<rooms/>".repeat(200));
    EObject root = model.roots().get(0);
    List<?> rooms = values(root, "rooms");
    EList<Object> list = Features.list(root, root.eClass().getEStructuralFeature("tour"));
    List<Object> plain = new ArrayList<>();
    Random random = new Random(1);
    for (int step = 0; step < 300; step++) {
      Object room = rooms.get(random.nextInt(rooms.size()));
      int at = random.nextInt(Math.max(1, plain.size()));
      switch (plain.size() < 40 ? 0 : random.nextInt(5)) {
        case 0 -> assertThat(list.add(room)).isEqualTo(plain.add(room));
        case 1 -> assertThat(list.set(at, room)).isSameAs(plain.set(at, room));
        case 2 -> assertThat(list.remove(at)).isSameAs(plain.remove(at));
        case 3 -> {
          list.add(at, room);
          plain.add(at, room);
        }
        default -> {
          list.move(0, at);
          plain.add(0, plain.remove(at));
        }
      }
      assertThat(rooms.stream().map(list::indexOf).toList())
          .isEqualTo(rooms.stream().map(plain::indexOf).toList());
    }
  }
}
