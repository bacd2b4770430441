package org.tracts.io;

import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.InternalEObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.eclipse.emf.ecore.resource.impl.ResourceImpl;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.ecore.xml.type.XMLTypePackage;
import org.eclipse.emf.emfatic.core.generator.ecore.Builder;
import org.eclipse.emf.emfatic.core.generator.ecore.Connector;
import org.eclipse.emf.emfatic.core.lang.gen.ast.ImportStmt;
import org.eclipse.emf.emfatic.core.lang.gen.ast.StringLiteralOrQualifiedID;
import org.eclipse.emf.emfatic.core.lang.gen.parser.EmfaticParser;
import org.eclipse.emf.emfatic.core.lang.gen.parser.ExtEmfaticParserTokenManager;
import org.eclipse.emf.emfatic.core.lang.gen.parser.ExtSimpleCharStream;
import org.eclipse.emf.emfatic.core.lang.gen.parser.ExtToken;
import org.eclipse.emf.emfatic.core.lang.gen.parser.ParseException;
import org.eclipse.emf.emfatic.core.lang.gen.parser.TokenMgrError;
import org.eclipse.gymnast.runtime.core.parser.ParseContext;
import org.eclipse.gymnast.runtime.core.parser.ParseError;
import org.eclipse.gymnast.runtime.core.parser.ParseMessage;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.TextFile;
import org.tracts.model.Resources;

/**
 * Reads a metamodel in Emfatic's textual syntax. What it imports is read only to look names up, and
 * is left as proxies, as in an Ecore file.
 */
final class Emfatic {
  private final ResourceSet imported = XmiResource.newSet();
  private final Set<Path> open = new HashSet<>();

  private Emfatic() {}

  static Resource read(Path path) {
    Emfatic reader = new Emfatic();
    Resource resource = reader.parse(path);
    if (!reader.imported.getResources().isEmpty()) {
      reader.detach(resource);
    }
    return resource;
  }

  /** Emfatic's own driver would load the imports, from wherever they are. */
  private Resource parse(Path path) {
    TextFile file = TextFile.read(path, StandardCharsets.UTF_8, "save it as UTF-8");
    Resource resource = new ResourceImpl(XmiResource.uri(path));
    ParseContext context = new ParseContext();
    open.add(path);
    ExtSimpleCharStream text = new ExtSimpleCharStream(new StringReader(file.text()));
    try {
      context.setParseRoot(new EmfaticParser(new ExtEmfaticParserTokenManager(text)).compUnit());
      Builder builder = new Builder();
      builder.build(context, resource, new NullProgressMonitor());
      if (!context.hasErrors()) {
        new LocalConnector(builder, file).connect(context, resource, new NullProgressMonitor());
      }
    } catch (ParseException e) {
      throw error(
          file, e.currentToken instanceof ExtToken last ? last.tokenOffset : 0, e.getMessage());
    } catch (BadInputException e) {
      throw e;
    } catch (TokenMgrError e) {
      throw new BadInputException(
          new Position(path, text.getBeginLine(), text.getBeginColumn()),
          "not valid Emfatic: " + e.getMessage());
    } catch (StackOverflowError e) {
      throw new BadInputException(Position.of(path), "this is nested too deeply");
    } catch (IOException | RuntimeException e) {
      throwFirst(context, file);
      throw new BadInputException(Position.of(path), "not valid Emfatic: " + e.getMessage());
    }
    throwFirst(context, file);
    open.remove(path);
    return resource;
  }

  private static void throwFirst(ParseContext context, TextFile file) {
    for (ParseMessage message : context.getMessages()) {
      if (message instanceof ParseError) {
        throw error(file, message.getOffset(), message.getMessage());
      }
    }
  }

  private static BadInputException error(TextFile file, int offset, String message) {
    return new BadInputException(
        file.position(Math.max(0, Math.min(offset, file.text().length()))),
        message.lines().findFirst().orElse("not valid Emfatic"));
  }

  private List<EPackage> packages(String name, Position where) {
    if (name.endsWith("/Ecore.ecore")) {
      return List.of(EcorePackage.eINSTANCE);
    }
    if (name.equals(XMLTypePackage.eNS_URI) || name.endsWith("/XMLType.ecore")) {
      return List.of(XMLTypePackage.eINSTANCE);
    }
    EPackage registered = EPackage.Registry.INSTANCE.getEPackage(name);
    if (registered != null) {
      return List.of(registered);
    }
    Path path = locate(name, where);
    if (open.contains(path)) {
      throw new BadInputException(
          where, "the import of \"" + name + "\" leads back to this file; join the two files");
    }
    Limit.NESTING.check(open.size(), where);
    Resource known = imported.getResource(XmiResource.uri(path), false);
    return Resources.packages(known == null ? load(path) : known);
  }

  private static Path locate(String name, Position where) {
    try {
      URI uri = URI.createURI(name).trimFragment();
      URI full = uri.isRelative() ? uri.resolve(XmiResource.uri(where.file())) : uri;
      Stream<Path> places =
          full.isFile() && (full.authority() == null || full.authority().isEmpty())
              ? Stream.of(Path.of(full.toFileString()))
              : PlatformUris.find(full, where.file()).stream();
      return places.filter(Files::isRegularFile).findFirst().orElseThrow().normalize();
    } catch (IllegalArgumentException | NoSuchElementException e) {
      throw new BadInputException(
          where,
          "cannot import \""
              + name
              + "\": only local files are read, and it is none; give the path of one");
    }
  }

  private Resource load(Path path) {
    if (Notations.ending(path).equals(".emf")) {
      Resource resource = parse(path);
      imported.getResources().add(resource);
      return resource;
    }
    return Notations.read(path, imported);
  }

  private void detach(Resource resource) {
    Map<EObject, URI> uris = new HashMap<>();
    for (Resource other : List.copyOf(imported.getResources())) {
      EcoreUtil.<EObject>getAllContents(other, false)
          .forEachRemaining(element -> uris.put(element, EcoreUtil.getURI(element)));
    }
    uris.forEach((element, uri) -> ((InternalEObject) element).eSetProxyURI(uri));
    // A copy, since a class keeps lists of what it inherits.
    EcoreUtil.Copier copier = new EcoreUtil.Copier(false);
    List<EObject> roots = List.copyOf(copier.copyAll(resource.getContents()));
    copier.copyReferences();
    resource.getContents().clear();
    resource.getContents().addAll(roots);
  }

  /** Finds the packages of each import itself, and leaves Emfatic only Ecore to look up. */
  private final class LocalConnector extends Connector {
    private static final String PACKAGES = "_importedPackages";

    private final TextFile file;
    private final List<EPackage> packages = new ArrayList<>(List.of(EcorePackage.eINSTANCE));

    LocalConnector(Builder builder, TextFile file) {
      super(builder);
      this.file = file;
    }

    @Override
    protected String getValue(StringLiteralOrQualifiedID literal) {
      String value = super.getValue(literal);
      if (!(literal.getParent() instanceof ImportStmt)) {
        return value;
      }
      packages.addAll(packages(value, file.position(literal.getRangeStart())));
      try {
        // Emfatic has no way to be given a resource set.
        FieldUtils.writeField(this, PACKAGES, packages, true);
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
      return EcorePackage.eNS_URI;
    }
  }
}
