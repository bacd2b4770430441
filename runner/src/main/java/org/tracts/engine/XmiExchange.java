package org.tracts.engine;

import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.lang3.function.Failable;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.io.XmiResource;

/**
 * A source on its way to another platform as XMI, and its target on the way back. There they have
 * other places, by which the target may refer to the source.
 */
public record XmiExchange(Resource source, Resource target) {
  public byte[] send(Path sourceFile) {
    URI home = source.getURI();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      source.setURI(XmiResource.uri(sourceFile));
      Failable.run(() -> source.save(bytes, null));
      return bytes.toByteArray();
    } finally {
      source.setURI(home);
    }
  }

  /** Fills the target, or says why the bytes are no model. */
  public Optional<Finding> receive(Path sourceFile, Path targetFile, byte[] bytes) {
    if (bytes.length > Limit.XML_BYTES.max()) {
      return Optional.of(unreadable("it is " + Limit.XML_BYTES.exceeded()));
    }
    URI sourceHome = source.getURI();
    URI targetHome = target.getURI();
    XmiResource xmi = (XmiResource) target;
    try {
      source.setURI(XmiResource.uri(sourceFile));
      target.setURI(XmiResource.uri(targetFile));
      target.getResourceSet().getResources().add(source);
      xmi.keepingFlaws().read(bytes);
      xmi.setEncoding("UTF-8");
      EcoreUtil.resolveAll(target);
      return Optional.empty();
    } catch (BadInputException e) {
      return Optional.of(unreadable(e));
    } catch (StackOverflowError e) {
      return Optional.of(unreadable("its objects nest too deeply"));
    } finally {
      source.setURI(sourceHome);
      target.setURI(targetHome);
    }
  }

  /** The finding for a target that the XMI reader refused. */
  public static Finding unreadable(BadInputException cause) {
    return unreadable(withoutPosition(cause.getMessage()));
  }

  static String withoutPosition(String message) {
    return message.replaceFirst("^.*?\\.xmi(:\\d+)*: ", "");
  }

  private static Finding unreadable(String reason) {
    return new Finding(
        Finding.Kind.CONFORMANCE, "XMI", "the target cannot be read back: " + reason);
  }
}
