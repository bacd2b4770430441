package org.tracts.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.builtin.BuiltIn;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.Words;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;

/**
 * Generated text as a model: one root of class {@code File} for each file, sorted by path. A path
 * is relative, has slashes, and stays inside its folder.
 *
 * <p>The model travels as XMI. So {@code content} and {@code lines} have U+FFFD for a byte that is
 * no UTF-8 and for a character that XML cannot hold, and then {@code base64} has the exact bytes.
 */
public final class TextFiles {
  public static final String NAMESPACE = BuiltIn.TEXT_NAMESPACE;

  /** The path of a generator's one text, if the generator names none. */
  public static final String DEFAULT_PATH = "output.txt";

  private static final Pattern NO_XML =
      Pattern.compile("[^\\t\\n\\r\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]");
  private static final Pattern ABSOLUTE = Pattern.compile("(?s)(/|[A-Za-z]:/).*");

  /** Output that cannot be a target. It is the generator's fault, and no bad input. */
  public static final class RefusedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String place;

    RefusedException(String place, String message) {
      super(message);
      this.place = place;
    }

    /** The same for all refusals of one kind. */
    public String place() {
      return place;
    }
  }

  private TextFiles() {}

  /** The file of the metamodel, for a {@link MetamodelLoader}. */
  public static Path metamodelFile() {
    return BuiltIn.resource("text.ecore");
  }

  /** A new copy of the metamodel. */
  public static Metamodel metamodel() {
    return new MetamodelLoader().load(List.of(metamodelFile()));
  }

  public static boolean isText(Metamodel metamodel) {
    return metamodel.roots().size() == 1 && NAMESPACE.equals(metamodel.roots().get(0).getNsURI());
  }

  /** Whether this resource, which may be empty, was made for a tract whose target is text. */
  public static boolean isText(Resource target) {
    return target.getResourceSet() != null
        && target.getResourceSet().getPackageRegistry().containsKey(NAMESPACE);
  }

  public static boolean isFile(EObject object) {
    return NAMESPACE.equals(object.eClass().getEPackage().getNsURI());
  }

  /** Whether it is what a generator of one text gives when it makes nothing. */
  public static boolean isOneEmptyText(Model target) {
    List<EObject> roots = target.roots();
    return roots.size() == 1 && isFile(roots.get(0)) && content(roots.get(0)).isBlank();
  }

  /** The content of each file, by path. */
  public static SortedMap<String, String> of(Resource target) {
    return of(target.getContents());
  }

  /** The same for the roots of a model. */
  public static SortedMap<String, String> of(List<EObject> roots) {
    return byPath(roots, file -> new String(bytes(file), StandardCharsets.UTF_8));
  }

  /** The exact bytes of each file, by path. */
  public static SortedMap<String, byte[]> bytes(List<EObject> roots) {
    return byPath(roots, TextFiles::bytes);
  }

  private static <T> SortedMap<String, T> byPath(List<EObject> roots, Function<EObject, T> value) {
    SortedMap<String, T> files = new TreeMap<>();
    roots.stream().filter(TextFiles::isFile).forEach(f -> files.put(path(f), value.apply(f)));
    return files;
  }

  public static String path(EObject file) {
    return get(file, "path");
  }

  /** Its text as OCL sees it. */
  public static String content(EObject file) {
    return get(file, "content");
  }

  private static byte[] bytes(EObject file) {
    String exact = get(file, "base64");
    return exact.isEmpty()
        ? content(file).getBytes(StandardCharsets.UTF_8)
        : Base64.getMimeDecoder().decode(exact);
  }

  private static String get(EObject file, String feature) {
    return file.eGet(file.eClass().getEStructuralFeature(feature)) instanceof String text
        ? text
        : "";
  }

  /**
   * Adds a file.
   *
   * @throws RefusedException if the path leaves the folder or is taken, or a limit is passed
   */
  public static void add(Resource target, String path, String content) {
    if (content == null) {
      throw new RefusedException("File.content", "the text of '" + path + "' is null");
    }
    add(target, path, content.getBytes(StandardCharsets.UTF_8));
  }

  /** The same for bytes, which need not be UTF-8. */
  public static void add(Resource target, String path, byte[] bytes) {
    String relative = checked(path);
    List<EObject> files = target.getContents();
    long size = bytes.length;
    int index = 0;
    for (EObject file : files) {
      String other = path(file);
      if (isWithin(other, relative) || isWithin(relative, other)) {
        throw badPath(path, "clashes with the file '" + other + "'");
      }
      index += other.compareTo(relative) < 0 ? 1 : 0;
      size += content(file).length();
    }
    check(Limit.GENERATED_FILES, files.size() + 1);
    check(Limit.GENERATED_BYTES, size);
    files.add(index, file(fileClass(target), relative, bytes));
  }

  private static boolean isWithin(String inner, String outer) {
    return inner.startsWith(outer)
        && (inner.length() == outer.length() || inner.charAt(outer.length()) == '/');
  }

  private static void check(Limit limit, long amount) {
    if (amount > limit.max()) {
      throw new RefusedException("size", "the output is " + limit.exceeded());
    }
  }

  private static EClass fileClass(Resource target) {
    EPackage known =
        isText(target)
            ? target.getResourceSet().getPackageRegistry().getEPackage(NAMESPACE)
            : target.getContents().isEmpty()
                ? metamodel().roots().get(0)
                : target.getContents().get(0).eClass().getEPackage();
    return (EClass) known.getEClassifier("File");
  }

  private static EObject file(EClass type, String path, byte[] bytes) {
    String decoded = new String(bytes, StandardCharsets.UTF_8);
    boolean utf8 = Arrays.equals(decoded.getBytes(StandardCharsets.UTF_8), bytes);
    String content = NO_XML.matcher(decoded).replaceAll("\uFFFD");
    EObject file = EcoreUtil.create(type);
    file.eSet(type.getEStructuralFeature("path"), path);
    file.eSet(type.getEStructuralFeature("name"), path.substring(path.lastIndexOf('/') + 1));
    file.eSet(type.getEStructuralFeature("content"), content);
    file.eSet(type.getEStructuralFeature("lines"), content.lines().toList());
    file.eSet(type.getEStructuralFeature("utf8"), utf8);
    if (!utf8 || !content.equals(decoded)) {
      file.eSet(type.getEStructuralFeature("base64"), Base64.getEncoder().encodeToString(bytes));
    }
    return file;
  }

  /**
   * The path with slashes, and without empty steps and {@code .}.
   *
   * @throws RefusedException if it could not be a file inside a folder
   */
  public static String checked(String path) {
    String slashed = path == null ? "" : path.replace('\\', '/');
    List<String> steps =
        Stream.of(slashed.split("/")).filter(step -> !step.isEmpty() && !step.equals(".")).toList();
    if (ABSOLUTE.matcher(slashed).matches() || steps.contains("..")) {
      throw badPath(path, "is absolute or has '..', and so may leave the output folder");
    }
    if (steps.isEmpty()
        || slashed.endsWith("/")
        || NO_XML.matcher(slashed).find()
        || slashed.chars().anyMatch(Character::isISOControl)
        || slashed.length() > 1_000
        || steps.stream().anyMatch(step -> step.getBytes(StandardCharsets.UTF_8).length > 255)) {
      throw badPath(path, "cannot be the name of a file");
    }
    return String.join("/", steps);
  }

  private static RefusedException badPath(String path, String reason) {
    String shown = NO_XML.matcher(Words.cut(String.valueOf(path), 200)).replaceAll("\uFFFD");
    return new RefusedException("File.path", "the path '" + shown + "' " + reason);
  }

  /**
   * Adds every file in and below a folder, which need not exist. It follows no link.
   *
   * @throws RefusedException as {@link #add} does, and for anything but a plain file or a folder
   */
  public static void read(Path folder, Resource target) {
    if (!Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    try (Stream<Path> walk = Files.walk(folder)) {
      for (Iterator<Path> paths = walk.iterator(); paths.hasNext(); ) {
        Path path = paths.next();
        if (!Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
          Path name = path.equals(folder) ? path.getFileName() : folder.relativize(path);
          add(target, name.toString(), contentOf(path, name.toString()));
        }
      }
    } catch (IOException | UncheckedIOException e) {
      throw new RefusedException("File.content", "the output cannot be read: " + e);
    }
  }

  /**
   * Reads a folder of the user's, or a single file, into an empty target.
   *
   * @throws BadInputException if it is missing, or cannot be a target
   */
  public static Model given(Path path, Resource target) {
    try {
      read(
          Files.isDirectory(path) ? path.toRealPath() : path.toRealPath(LinkOption.NOFOLLOW_LINKS),
          target);
      return new Model(target.getContents());
    } catch (NoSuchFileException e) {
      throw new BadInputException(Position.of(path), "no such file or folder");
    } catch (IOException | RefusedException e) {
      throw new BadInputException(Position.of(path), e.getMessage());
    }
  }

  private static byte[] contentOf(Path file, String name) throws IOException {
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      throw badPath(name, "is a link or a special file, which is not read");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes(Limit.GENERATED_BYTES.max() + 1);
    }
  }
}
