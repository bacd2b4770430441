package org.tracts.io;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javax.xml.namespace.QName;
import org.apache.commons.lang3.function.Failable;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EFactory;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.InternalEObject;
import org.eclipse.emf.ecore.impl.EPackageRegistryImpl;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.eclipse.emf.ecore.util.BasicExtendedMetaData;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.ecore.util.ExtendedMetaData;
import org.eclipse.emf.ecore.xmi.XMLHelper;
import org.eclipse.emf.ecore.xmi.XMLLoad;
import org.eclipse.emf.ecore.xmi.XMLSave;
import org.eclipse.emf.ecore.xmi.impl.XMIHelperImpl;
import org.eclipse.emf.ecore.xmi.impl.XMILoadImpl;
import org.eclipse.emf.ecore.xmi.impl.XMIResourceImpl;
import org.eclipse.emf.ecore.xmi.impl.XMLSaveImpl;
import org.tracts.builtin.BuiltIn;
import org.tracts.concurrent.LargeStack;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.model.Conformance;
import org.tracts.model.Model;
import org.tracts.model.ModelFactory;
import org.tracts.model.ModelObject;
import org.tracts.model.ModelResource;
import org.tracts.model.ReaderDefects;
import org.tracts.model.XmiLiterals;
import org.xml.sax.helpers.DefaultHandler;

/**
 * An XMI file that is read without external entities or the network, remembers where each element
 * stood, and is written as the same bytes on every machine.
 */
public final class XmiResource extends XMIResourceImpl implements ModelResource {

  private static final int START_TAG_BYTES = 8_192;
  private static final Pattern PLAIN_ID = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.-]*");

  /** Every model of a run is read under the same few names, and EMF is slow to make a URI. */
  private static final Map<Path, URI> URIS = new ConcurrentHashMap<>();

  private static final int KEPT_URIS = 16;

  private final ElementPositions tagEnds;
  private final Path path;
  private final FragmentIndex fragments = new FragmentIndex(this);
  private final SubmodelTags submodels;
  private final List<PartFiles.Slot> slots = new ArrayList<>();
  private List<Path> partFiles = List.of();
  private ReaderDefects defects = new ReaderDefects();
  private boolean keepsFlaws;
  private byte[] flawedFile;
  private byte[] builtInFile;

  public XmiResource(URI uri) {
    super(uri);
    path = Path.of(uri.isFile() ? uri.toFileString() : "model.xmi");
    tagEnds = new ElementPositions(path);
    submodels = new SubmodelTags(Position.of(path));
    setEncoding("UTF-8");
    getDefaultLoadOptions().put(OPTION_USE_PARSER_POOL, XmlParsers.POOL);
    getDefaultLoadOptions().put(OPTION_DEFER_IDREF_RESOLUTION, true);
    getDefaultSaveOptions().put(OPTION_LINE_DELIMITER, "\n");
  }

  /** A resource set that reads every file as XMI, and opens nothing but local files. */
  public static ResourceSet newSet() {
    return new Libraries();
  }

  public static URI uri(Path file) {
    if (URIS.size() > KEPT_URIS) {
      URIS.clear();
    }
    return URIS.computeIfAbsent(
        file.toAbsolutePath(), whole -> URI.createFileURI(whole.normalize().toString()));
  }

  /** From now on a file that breaks its metamodel is read as far as it can be, for the judge. */
  public XmiResource keepingFlaws() {
    keepsFlaws = true;
    return this;
  }

  /** Loads the given bytes, or throws the first thing wrong with them. */
  public void read(byte[] bytes) {
    parse(bytes);
    if (!slots.isEmpty() && getResourceSet() != null) {
      partFiles = PartFiles.join(this).stream().map(file -> file.path).toList();
    }
    Optional<Conformance.Fault> loss = keepsFlaws ? Optional.empty() : defects.firstLoss();
    if (loss.isPresent()) {
      throw new BadInputException(position(loss.get().object()), loss.get().message());
    }
    flawedFile = flaws().isEmpty() ? null : bytes;
    if (!getContents().isEmpty()
        && getContents().get(0) instanceof ModelObject root
        && ModelFactory.plainFeatures(root.eClass()) == null
        && BuiltIn.named(root.eClass().getEPackage().getNsURI()).isPresent()) {
      RawTypes.complete(new Model(getContents()).objects());
      setTrackingModification(true);
      builtInFile = bytes;
    }
  }

  @Override
  public void setModified(boolean modified) {
    super.setModified(modified);
    builtInFile = modified ? null : builtInFile;
  }

  /** The bytes that were read, if they are a model of Ecore or UML that has not changed since. */
  public Optional<byte[]> builtInFile() {
    return Optional.ofNullable(builtInFile);
  }

  void parse(byte[] bytes) {
    if (isLoaded || submodels.areExpected() || !parsePlain(bytes)) {
      parseAny(bytes);
    }
  }

  private boolean parsePlain(byte[] bytes) {
    defects = new ReaderDefects();
    slots.clear();
    isLoading = true;
    try {
      return PlainXmiReader.read(this, bytes);
    } finally {
      isLoading = false;
    }
  }

  /**
   * A metamodel that was made from an XML Schema has two sets of names. XMI, which says its
   * version, mostly has Ecore's, and any other XML the schema's.
   */
  void parseAny(byte[] bytes) {
    List<EPackage> schemas =
        getResourceSet() == null
            ? List.of()
            : EcoreUtil.<EPackage>getObjectsByType(
                    getResourceSet().getPackageRegistry().values(), EcorePackage.Literals.EPACKAGE)
                .stream()
                .filter(ModelFactory::isFromSchema)
                .toList();
    if (schemas.isEmpty()) {
      parse(bytes, Map.of());
      return;
    }
    ExtendedMetaData names =
        new BasicExtendedMetaData(new EPackageRegistryImpl(getResourceSet().getPackageRegistry()));
    schemas.stream()
        .filter(pack -> !names.isQualified(pack))
        .forEach(pack -> names.putPackage(null, pack));
    Map<String, ExtendedMetaData> bySchema = Map.of(OPTION_EXTENDED_META_DATA, names);
    boolean xmi =
        new String(bytes, 0, Math.min(bytes.length, START_TAG_BYTES), StandardCharsets.ISO_8859_1)
            .contains("xmi:version");
    try {
      parse(bytes, xmi ? Map.of() : bySchema);
    } catch (BadInputException likelier) {
      unload();
      try {
        parse(bytes, xmi ? bySchema : Map.of());
      } catch (BadInputException e) {
        throw likelier;
      }
    }
  }

  private void parse(byte[] bytes, Map<String, ExtendedMetaData> options) {
    defects = new ReaderDefects();
    slots.clear();
    try {
      load(new ByteArrayInputStream(bytes), options);
    } catch (IOException | RuntimeException e) {
      throw ReadErrors.of(path, e);
    }
    // Ecore's names cannot say what a wildcard holds, so it is written as it was read.
    getDefaultSaveOptions().putAll(options);
  }

  /** The other files that held parts of this model. */
  public List<Path> partFiles() {
    return partFiles;
  }

  public SubmodelTags submodels() {
    return submodels;
  }

  List<PartFiles.Slot> slots() {
    return slots;
  }

  /** Takes over what is known of the objects of a file that holds parts of this one. */
  void takeRecords(XmiResource part) {
    tagEnds.addAll(part.tagEnds);
    defects.addAll(part.defects);
  }

  @Override
  public List<Conformance.Fault> flaws() {
    return defects.faults();
  }

  /** The bytes that were read, if they have flaws, which writing the objects would hide. */
  public Optional<byte[]> flawedFile() {
    return Optional.ofNullable(flawedFile);
  }

  ReaderDefects defects() {
    return defects;
  }

  /**
   * The content as XMI. A reference to an object that is in no model is left out, and described to
   * {@code dangling}.
   */
  public byte[] write(Consumer<String> dangling) throws IOException {
    Optional<byte[]> plain = hasPlainFormat() ? PlainXmiWriter.write(this) : Optional.empty();
    return plain.isPresent() ? plain.get() : writeAny(dangling);
  }

  /** A file that was read, or a transformation, may have asked for another. */
  private boolean hasPlainFormat() {
    Map<Object, Object> options = getDefaultSaveOptions();
    return options.size() == (options.containsKey(XmiWriter.OPTION_KEEP_NULL) ? 2 : 1)
        && "\n".equals(options.get(OPTION_LINE_DELIMITER))
        && "UTF-8".equals(getEncoding())
        && "1.0".equals(getXMLVersion())
        && VERSION_VALUE.equals(getXMIVersion())
        && XMI_URI.equals(getXMINamespace())
        && submodels.text(getContents()).isEmpty()
        && getPublicId() == null
        && getSystemId() == null
        && (eObjectToExtensionMap == null || eObjectToExtensionMap.isEmpty());
  }

  byte[] writeAny(Consumer<String> dangling) throws IOException {
    byte[] bytes;
    try {
      bytes = bytes();
    } catch (StackOverflowError e) {
      bytes = bytesOnLargeStack();
    }
    getErrors().forEach(error -> dangling.accept(error.getMessage()));
    return bytes;
  }

  private byte[] bytes() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    getErrors().clear();
    save(bytes, Map.of(OPTION_PROCESS_DANGLING_HREF, OPTION_PROCESS_DANGLING_HREF_RECORD));
    return bytes.toByteArray();
  }

  /** EMF's writer recurses, and whatever can be read must be writable. */
  private byte[] bytesOnLargeStack() throws IOException {
    try {
      return LargeStack.WRITER.call("tracts-writer", () -> Failable.get(this::bytes));
    } catch (StackOverflowError e) {
      throw new IOException(Limit.XML_DEPTH.exceeded(), e);
    } catch (RuntimeException e) {
      throw new IOException((e instanceof UncheckedIOException ? e.getCause() : e).getMessage(), e);
    }
  }

  void locate(EObject element, int line, int column) {
    tagEnds.add(element, line, column);
  }

  /** Where the element's start tag ends. */
  @Override
  public Position position(EObject element) {
    return tagEnds.get(element);
  }

  /**
   * An ID with a space or a '#', or one that an earlier object has, would not be read back as a
   * reference to this object, so a path stands in.
   */
  @Override
  public String getURIFragment(EObject object) {
    String id = EcoreUtil.getID(object);
    if (FragmentIndex.isUml(object) && getID(object) == null) {
      return fragments.path(object);
    }
    return id == null
            || PLAIN_ID.matcher(id).matches()
                && (object.eResource() != this || fragments.withId(id) == object)
        ? super.getURIFragment(object)
        : fragments.path(object);
  }

  @Override
  public void attached(EObject object) {
    super.attached(object);
    idsChanged();
  }

  /** EMF would walk all that comes in, for IDs that most files do not have. */
  @Override
  protected boolean isAttachedDetachedHelperRequired() {
    return eObjectToIDMap != null
        || isTrackingModification()
        || getIntrinsicIDToEObjectMap() != null;
  }

  @Override
  public void idsChanged() {
    fragments.changed();
  }

  @Override
  protected String getURIFragmentRootSegment(EObject root) {
    return fragments.rootSegment(root);
  }

  @Override
  protected EObject getEObjectByID(String id) {
    EObject named = idToEObjectMap == null ? null : idToEObjectMap.get(id);
    return named != null ? named : fragments.withId(id);
  }

  /** EMF would enter each step of a path in a pool that all threads share. */
  @Override
  public EObject getEObject(String fragment) {
    return fragment.startsWith("/")
        ? getEObject(Arrays.asList(fragment.substring(1).split("/", -1)))
        : super.getEObject(fragment);
  }

  @Override
  protected EObject getEObject(List<String> steps) {
    EObject found = getEObjectForURIFragmentRootSegment(steps.isEmpty() ? "" : steps.get(0));
    for (int i = 1; i < steps.size() && found != null; i++) {
      found = fragments.step((InternalEObject) found, steps.get(i));
    }
    return found;
  }

  @Override
  protected XMLHelper createXMLHelper() {
    return new XMIHelperImpl(this) {
      /** A helper serves one save, in which many links may lead to one object. */
      private final Map<EObject, String> references = new HashMap<>();

      @Override
      public String getIDREF(EObject object) {
        String known = references.get(object);
        if (known == null) {
          known = super.getIDREF(object);
          references.put(object, known);
        }
        return known;
      }

      /**
       * EMF would name this file where its name is relative, as that of a draw is until it is
       * stored.
       */
      @Override
      public String getHREF(EObject object) {
        return !object.eIsProxy() && object.eResource() == XmiResource.this
            ? "#" + getIDREF(object)
            : super.getHREF(object);
      }

      @Override
      public EObject createObject(EFactory factory, EClassifier type) {
        return super.createObject(
            factory, type instanceof EClass kind ? submodels.classToRead(kind) : type);
      }

      @Override
      public String convertToString(EFactory factory, EDataType type, Object value) {
        return value instanceof Date
            ? XmiLiterals.write(type, value)
            : super.convertToString(factory, type, value);
      }

      @Override
      protected Object createFromString(EFactory factory, EDataType type, String text) {
        return type.getInstanceClass() == QName.class
            ? super.createFromString(factory, type, text)
            : XmiLiterals.read(type, text);
      }
    };
  }

  @Override
  protected XMLLoad createXMLLoad() {
    return new XMILoadImpl(createXMLHelper()) {
      @Override
      protected DefaultHandler makeDefaultHandler() {
        return new XmiReader(XmiResource.this, helper, options);
      }
    };
  }

  @Override
  protected XMLSave createXMLSave() {
    return getDefaultSaveOptions().containsKey(OPTION_EXTENDED_META_DATA)
            && getContents().size() == 1
        ? new XMLSaveImpl(createXMLHelper())
        : new XmiWriter(createXMLHelper());
  }
}
