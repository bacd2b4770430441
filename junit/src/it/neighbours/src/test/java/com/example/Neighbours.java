package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Objects;
import java.util.List;
import org.antlr.v4.runtime.RuntimeMetaData;
import org.eclipse.elk.graph.ElkGraphPackage;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.epsilon.eol.EolModule;
import org.eclipse.ocl.ecore.OCL;
import org.eclipse.ocl.expressions.ExpressionsPackage;
import org.slf4j.LoggerFactory;

/**
 * The project's own use of its libraries. Each must work, in the release that the project chose.
 */
final class Neighbours {
  private Neighbours() {}

  static void use() throws Exception {
    Logger logger = (Logger) LoggerFactory.getLogger(Neighbours.class);
    ListAppender<ILoggingEvent> log = new ListAppender<>();
    log.start();
    logger.addAppender(log);
    logger.info("heard");
    assertEquals(List.of("heard"), log.list.stream().map(ILoggingEvent::getMessage).toList());

    ObjectMapper json = new ObjectMapper();
    assertEquals("2.15.4", json.version().toString());
    assertEquals(1, json.readTree("{\"a\": 1}").get("a").intValue());

    // Later releases of Guava lack this method.
    assertEquals("Old{}", Objects.toStringHelper("Old").toString());
    assertEquals("4.7.2", RuntimeMetaData.getRuntimeVersion());

    OCL ocl = OCL.newInstance();
    OCL.Helper helper = ocl.createOCLHelper();
    helper.setContext(EcorePackage.Literals.EPACKAGE);
    assertEquals(5, ocl.evaluate(EcorePackage.eINSTANCE, helper.createQuery("name.size()")));

    for (EPackage own : List.of(ExpressionsPackage.eINSTANCE, ElkGraphPackage.eINSTANCE)) {
      assertSame(own, EPackage.Registry.INSTANCE.getEPackage(own.getNsURI()));
    }

    EolModule epsilon = new EolModule();
    epsilon.parse("return Sequence{1..3}.sum();");
    assertEquals(6, epsilon.execute());
  }
}
