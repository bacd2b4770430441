package org.tracts.io;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.eclipse.emf.ecore.resource.impl.ExtensibleURIConverterImpl;
import org.eclipse.emf.ecore.resource.impl.FileURIHandlerImpl;
import org.eclipse.emf.ecore.resource.impl.URIHandlerImpl;
import org.tracts.input.BadInputException;
import org.tracts.input.ClassPath;
import org.tracts.input.Limit;
import org.tracts.input.TextFile;
import org.tracts.model.Resources;

/** Opens nothing but local files, those in jars and behind {@code platform:} URIs among them. */
final class LocalUris extends ExtensibleURIConverterImpl {
  private final ResourceSet set;
  private final Map<URI, URI> inWorkspace = new HashMap<>();

  LocalUris(ResourceSet set) {
    super(List.of(new LocalFiles(), new LocalJars(), new Elsewhere()), List.of());
    this.set = set;
  }

  /** The workspace is the one around the set's first file. */
  @Override
  public URI normalize(URI uri) {
    if (!uri.isPlatform()
        || set.getResources().isEmpty()
        || !set.getResources().get(0).getURI().isFile()) {
      return super.normalize(uri);
    }
    URI found =
        inWorkspace
            .computeIfAbsent(
                uri.trimFragment(),
                file ->
                    PlatformUris.find(file, Resources.path(set.getResources().get(0)))
                        .map(XmiResource::uri)
                        .orElse(file))
            .appendFragment(uri.fragment());
    return found.isPlatform() ? super.normalize(uri) : found;
  }

  private static final class LocalFiles extends FileURIHandlerImpl {
    @Override
    public boolean canHandle(URI uri) {
      return uri.isFile() && (uri.authority() == null || uri.authority().isEmpty());
    }

    @Override
    public InputStream createInputStream(URI uri, Map<?, ?> options) throws IOException {
      Path file = Path.of(uri.toFileString());
      if (!Files.isRegularFile(file) || Files.size(file) > Limit.XML_BYTES.max()) {
        throw new IOException(file + " is not a file, or is " + Limit.XML_BYTES.exceeded());
      }
      return super.createInputStream(uri, options);
    }
  }

  /** A transformation loads the models on its class path by such URIs. */
  private static final class LocalJars extends URIHandlerImpl {
    private static Optional<Path> member(URI uri) {
      return Optional.of(uri)
          .filter(archive -> archive.isArchive() && archive.authority() != null)
          .map(archive -> URI.createURI(archive.authority()))
          .filter(new LocalFiles()::canHandle)
          .map(jar -> Path.of(jar.toFileString(), URI.decode(uri.path())));
    }

    @Override
    public boolean canHandle(URI uri) {
      return member(uri).filter(ClassPath::isFile).isPresent();
    }

    @Override
    public boolean exists(URI uri, Map<?, ?> options) {
      return true;
    }

    @Override
    public InputStream createInputStream(URI uri, Map<?, ?> options) throws IOException {
      try {
        return new ByteArrayInputStream(TextFile.bytes(member(uri).orElseThrow(), Limit.XML_BYTES));
      } catch (BadInputException e) {
        throw new IOException(e.getMessage(), e);
      }
    }
  }

  private static final class Elsewhere extends URIHandlerImpl {
    @Override
    public InputStream createInputStream(URI uri, Map<?, ?> options) throws IOException {
      throw new IOException("only local files are read, not " + uri);
    }

    @Override
    public OutputStream createOutputStream(URI uri, Map<?, ?> options) throws IOException {
      throw new IOException("only local files are written, not " + uri);
    }

    @Override
    public boolean exists(URI uri, Map<?, ?> options) {
      return false;
    }
  }
}
