package org.tracts.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.eclipse.emf.common.util.BasicDiagnostic;
import org.eclipse.emf.common.util.Diagnostic;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.InternalEObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.EObjectValidator;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.ecore.xmi.impl.XMIResourceImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.collect.Lists;
import org.tracts.tract.TractReader;

final class ObjectValidatorTest {
  private static final String METAMODEL =
      """
      @namespace(uri="m", prefix="m") package m;
      @"http:///org/eclipse/emf/ecore/util/ExtendedMetaData"(minLength="2")
      datatype Code : java.lang.String;
      class Node {
        id attr String name;
        attr String[1] label;
        attr Code code;
        attr Code[0..2] codes;
        ref Node[1] next;
        ref Node[0..2]#from to;
        ref Node[*]#to from;
        val Node[*] parts;
      }
      """;

  private static List<Integer> faults(EObjectValidator validator, EObject object) {
    BasicDiagnostic found = new BasicDiagnostic();
    validator.validate_EveryDefaultConstraint(object, found, new HashMap<>());
    return found.getChildren().stream().map(Diagnostic::getCode).sorted().toList();
  }

  private static void fill(EObject object, List<EObject> targets, SplittableRandom random) {
    for (EStructuralFeature feature : object.eClass().getEAllStructuralFeatures()) {
      for (int i = random.nextInt(4); i > 0 && !feature.getName().equals("parts"); i--) {
        Object value =
            feature instanceof EReference
                ? Lists.any(targets, random)
                : Lists.any(List.of("a", "bb", "cc", "dd"), random);
        if (feature.isMany()) {
          Features.list(object, feature).add(value);
        } else {
          object.eSet(feature, value);
        }
      }
    }
  }

  @Test
  void itFindsWhatEmfsOwnValidatorDoes(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("m.emf"), METAMODEL);
    Path tract = Files.writeString(folder.resolve("tract.yaml"), "source: {metamodel: m.emf}");
    EClass node = TractReader.read(tract).source().metamodel().classes().get(0);
    node.getEAllContainments()
        .get(0)
        .getEKeys()
        .add((EAttribute) node.getEStructuralFeature("label"));
    SplittableRandom random = new SplittableRandom(1);
    Set<Integer> seen = new HashSet<>();

    for (int round = 0; round < 300; round++) {
      List<EObject> objects = Lists.tabulate(4, i -> EcoreUtil.create(node));
      Resource file = new XMIResourceImpl(URI.createURI("m.xmi"));
      file.getContents().add(objects.get(0));
      Features.list(objects.get(0), node.getEAllContainments().get(0))
          .addAll(objects.subList(1, 3));
      if (round % 2 == 0) {
        ((InternalEObject) objects.get(3)).eSetProxyURI(URI.createURI("m.xmi#gone"));
      }
      objects.subList(0, 3).forEach(object -> fill(object, objects, random));

      for (EObject object : objects.subList(0, 3)) {
        List<Integer> expected = faults(new EObjectValidator(), object);
        assertThat(faults(new ObjectValidator(), object)).isEqualTo(expected);
        assertThat(ClassShape.of(object)).isNotNull();
        seen.addAll(expected);
      }
    }
    assertThat(seen)
        .contains(
            EObjectValidator.EOBJECT__EVERY_MULTIPCITY_CONFORMS,
            EObjectValidator.EOBJECT__EVERY_DATA_VALUE_CONFORMS,
            EObjectValidator.EOBJECT__EVERY_REFERENCE_IS_CONTAINED,
            EObjectValidator.EOBJECT__EVERY_PROXY_RESOLVES,
            EObjectValidator.EOBJECT__UNIQUE_ID,
            EObjectValidator.EOBJECT__EVERY_KEY_UNIQUE);
  }
}
