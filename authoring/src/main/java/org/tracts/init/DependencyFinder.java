package org.tracts.init;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EcorePackage;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.TypeName;
import org.tracts.atl.ast.Unit;
import org.tracts.builtin.BuiltIn;
import org.tracts.collect.Lists;
import org.tracts.engine.atl.AtlFiles;
import org.tracts.input.BadInputException;
import org.tracts.input.ClassPath;
import org.tracts.input.Digest;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.TextFile;
import org.tracts.io.MetamodelLoader;
import org.tracts.io.MetamodelNames;
import org.tracts.io.Notations;
import org.tracts.io.XmlHead;
import org.tracts.model.Metamodel;

/** Finds the libraries and the metamodels of an ATL module. */
final class DependencyFinder {
  private record Candidate(Path file, long classes, boolean named) {
    static final Comparator<Candidate> FIT =
        Comparator.comparingLong(Candidate::classes).thenComparing(Candidate::named);
  }

  private static final String XMI = ".xmi";

  /** In order of preference. The first releases of ATL kept metamodels as XMI. */
  private static final List<String> ENDINGS = Lists.concat(Notations.ENDINGS, List.of(XMI));

  private final Path file;
  private final Path out;
  private final List<Path> superimposed;
  private final Map<String, Path> guesses = new LinkedHashMap<>();
  private final Charset encoding;
  private final Map<Path, Unit> units = new LinkedHashMap<>();
  private final Map<Path, Optional<Metamodel>> loaded = new HashMap<>();
  private final List<List<Path>> nearby;

  /** {@code libraries} are those that the user named. {@code out} is the folder of the tract. */
  DependencyFinder(
      Path file, List<Path> libraries, List<Path> superimposed, Charset encoding, Path out) {
    this.file = file;
    this.out = out;
    this.superimposed = superimposed;
    this.encoding = encoding;
    units.put(file, AtlFiles.read(file, encoding));
    if (module().kind() == Unit.Kind.LIBRARY) {
      throw new BadInputException(
          Position.of(file), "this is a library; name the module that uses it");
    }
    Lists.concat(libraries, superimposed)
        .forEach(other -> units.put(other, AtlFiles.read(other, encoding)));
    nearby =
        Lists.map(
            NearbyFiles.files(file, ENDINGS),
            level -> Lists.filter(level, DependencyFinder::mayBeMetamodel));
    List.copyOf(units.values()).forEach(this::follow);
  }

  /** Most XMI files are models, and may be large, so only their start is read. */
  private static boolean mayBeMetamodel(Path path) {
    return !Notations.ending(path).equals(XMI)
        || XmlHead.of(path).filter(head -> head.text().contains(":EPackage")).isPresent();
  }

  /** With the models of the superimposed modules, or the inputs that a query reads. */
  Unit module() {
    return AtlFiles.link(
        units.keySet().stream()
            .filter(
                path ->
                    path.equals(file)
                        || superimposed.contains(path)
                        || units.get(path).kind() == Unit.Kind.LIBRARY)
            .map(units::get)
            .toList());
  }

  List<Path> libraries() {
    return units.keySet().stream().skip(1).filter(path -> !superimposed.contains(path)).toList();
  }

  /** The metamodels of our own that were taken by a likeness of name. */
  Map<String, Path> guesses() {
    return guesses;
  }

  /** A library that is not found is left to the compiler, which knows whether it is needed. */
  private void follow(Unit user) {
    for (Name use : user.uses()) {
      if (units.values().stream().anyMatch(unit -> unit.name().text().equals(use.text()))) {
        continue;
      }
      Predicate<Path> fits =
          path -> stem(path).equalsIgnoreCase(use.text()) && !units.containsKey(path);
      List<Path> found =
          NearbyFiles.files(file, List.of(".atl")).stream()
              .map(level -> level.stream().filter(fits).toList())
              .filter(level -> !level.isEmpty())
              .findFirst()
              .orElse(List.of());
      if (!found.isEmpty()) {
        Path library = only(found, "the library '" + use.text() + "'", "--library FILE");
        units.put(library, AtlFiles.read(library, encoding));
        follow(units.get(library));
      }
    }
  }

  /** A copy of Ecore or UML gives way to the built-in one, which knows what a valid model is. */
  Path metamodel(String name) {
    Path found = file(name);
    return own(found)
        .map(EPackage::getNsURI)
        .flatMap(namespace -> builtInAt(namespace).stream())
        .findFirst()
        .orElse(found);
  }

  /** Not for an older UML, whose own file fits the module better. */
  private static Optional<Path> builtInAt(String namespace) {
    return Optional.ofNullable(namespace)
        .filter(List.of(EcorePackage.eNS_URI, BuiltIn.UML_NAMESPACE)::contains)
        .flatMap(BuiltIn::fileAt);
  }

  private Path file(String name) {
    String what = "the metamodel '" + name + "'";
    String option = "--metamodel " + name + "=FILE";
    Optional<Path> byPath = tag("path", name).flatMap(path -> NearbyFiles.inWorkspace(path, file));
    if (byPath.isPresent()) {
      return byPath.get();
    }
    Optional<String> namespace = tag("nsURI", name);
    Optional<Path> tagged = namespace.flatMap(DependencyFinder::builtInAt);
    if (tagged.isPresent()) {
      return tagged.get();
    }
    for (List<Path> level : namespace.isPresent() ? nearby : List.<List<Path>>of()) {
      List<Path> found =
          level.stream()
              .filter(path -> own(path).anyMatch(pack -> namespace.get().equals(pack.getNsURI())))
              .toList();
      if (!found.isEmpty()) {
        return only(found, what, option);
      }
    }
    Optional<Path> byUri = namespace.flatMap(this::byUri);
    if (byUri.isPresent()) {
      return byUri.get();
    }
    Set<String> used = usedClasses(name);
    Optional<Path> builtIn = builtIn(name, used);
    // A file that has only some of the classes must at least have the name.
    for (boolean whole : List.of(true, false)) {
      for (List<Path> level : nearby) {
        List<Candidate> fitting =
            level.stream()
                .map(path -> candidate(path, name, used))
                .filter(
                    one -> whole ? !used.isEmpty() && one.classes() == used.size() : one.named())
                .toList();
        if (!fitting.isEmpty()) {
          Candidate best = Collections.max(fitting, Candidate.FIT);
          // Far off, any metamodel may happen to have a Class or a Package.
          if (builtIn.isPresent() && !best.named() && level != nearby.get(0)) {
            return guess(name, builtIn.get());
          }
          return only(
              fitting.stream()
                  .filter(one -> Candidate.FIT.compare(one, best) == 0)
                  .map(Candidate::file)
                  .toList(),
              what,
              option);
        }
      }
    }
    return builtIn
        .or(
            () ->
                SuppliedMetamodel.named(name)
                    .flatMap(own -> own.writeTo(out, path -> lacking(path, used).isEmpty())))
        .map(found -> guess(name, found))
        .orElseThrow(
            () ->
                new BadInputException(
                    Position.of(file),
                    "no .ecore, .emf, .km3 or .use file nearby is "
                        + what
                        + builtInLike(name)
                            .filter(any -> !used.isEmpty())
                            .map(
                                own ->
                                    ", and the built-in one lacks "
                                        + String.join(", ", lacking(own, used)))
                            .orElse("")
                        + "; name it with "
                        + option));
  }

  private Path guess(String name, Path builtIn) {
    if (BuiltIn.named(name.toLowerCase(Locale.ROOT)).isEmpty()) {
      guesses.put(name, builtIn);
    }
    return builtIn;
  }

  /**
   * The built-in metamodel with whose word the name starts, as UML2 does, if it has all the
   * classes. ATL calls Ecore MOF.
   */
  private Optional<Path> builtIn(String name, Set<String> used) {
    return builtInLike(name).filter(path -> !used.isEmpty() && lacking(path, used).isEmpty());
  }

  private static Optional<Path> builtInLike(String name) {
    String plain = name.toLowerCase(Locale.ROOT).replaceFirst("^mof", BuiltIn.ECORE.word());
    return Stream.of(BuiltIn.values())
        .filter(each -> plain.startsWith(each.word()))
        .findFirst()
        .flatMap(BuiltIn::file);
  }

  /** A tag that leads nowhere is only a hint, and the classes may still tell the file. */
  private Optional<Path> byUri(String uri) {
    try {
      return new MetamodelNames(ClassPath.OWN).find(uri, file, BadInputException::new);
    } catch (BadInputException unknown) {
      return Optional.empty();
    }
  }

  /**
   * Copies of one file are no choice, and nor are twins in two notations, or a file beside the
   * module against one further off.
   */
  private Path only(List<Path> found, String what, String option) {
    List<Path> beside =
        found.stream().filter(path -> path.getParent().equals(file.getParent())).toList();
    List<Path> near = beside.isEmpty() ? found : beside;
    List<Path> rivals =
        near.stream()
            .filter(path -> near.stream().noneMatch(twin -> isPreferred(twin, path)))
            .toList();
    if (rivals.stream()
            .map(path -> Digest.of(TextFile.bytes(path, Limit.XML_BYTES)))
            .distinct()
            .count()
        > 1) {
      throw new BadInputException(
          Position.of(file),
          what
              + " could be "
              + rivals.stream().map(Position::shown).collect(Collectors.joining(" or "))
              + "; choose with "
              + option);
    }
    return rivals.get(0);
  }

  /** A twin need not lie beside its file: projects keep each notation in a folder of its own. */
  private static boolean isPreferred(Path twin, Path path) {
    return stem(twin).equalsIgnoreCase(stem(path))
        && ENDINGS.indexOf(Notations.ending(twin)) < ENDINGS.indexOf(Notations.ending(path));
  }

  private Optional<String> tag(String tag, String name) {
    Matcher found =
        Pattern.compile("--\\s*@" + tag + "\\s+" + Pattern.quote(name) + "\\s*=[ \\t]*(.+)")
            .matcher(module().text());
    return found.find() ? Optional.of(found.group(1).strip()) : Optional.empty();
  }

  private Set<String> usedClasses(String name) {
    Stream<TypeName> inQuery =
        module().query().stream()
            .flatMap(query -> query.body().descendants().stream())
            .flatMap(
                part ->
                    part instanceof Expr.TypeLiteral literal
                        ? Stream.of(literal.type())
                        : Stream.empty());
    return Stream.concat(
            Lists.concat(List.of(file), superimposed).stream()
                .flatMap(path -> units.get(path).rules().stream())
                .flatMap(
                    rule ->
                        Stream.concat(
                            rule.sources().stream().map(Rule.Source::type),
                            rule.targets().stream().map(Rule.Target::type))),
            Stream.concat(
                module().helpers().stream().flatMap(helper -> helper.context().stream()), inQuery))
        .flatMap(
            type ->
                type instanceof TypeName.OfModel named && named.metamodel().text().equals(name)
                    ? Stream.of(named.name().text())
                    : Stream.empty())
        .collect(Collectors.toSet());
  }

  private Candidate candidate(Path path, String name, Set<String> used) {
    return new Candidate(
        path,
        used.size() - lacking(path, used).size(),
        stem(path).equalsIgnoreCase(name)
            || own(path).anyMatch(pack -> name.equalsIgnoreCase(pack.getName())));
  }

  private List<String> lacking(Path path, Set<String> used) {
    return used.stream()
        .filter(
            type ->
                load(path).stream()
                    .allMatch(metamodel -> metamodel.find(List.of(type.split("::", -1))).isEmpty()))
        .sorted()
        .toList();
  }

  private Stream<EPackage> own(Path path) {
    return load(path).stream()
        .flatMap(metamodel -> metamodel.packages().stream())
        .filter(pack -> Metamodel.position(pack).file().equals(path));
  }

  /** A broken file matters only if it is chosen by its name, and is then read again. */
  private Optional<Metamodel> load(Path path) {
    return loaded.computeIfAbsent(
        path,
        key -> {
          try {
            return Optional.of(new MetamodelLoader().load(List.of(key)));
          } catch (BadInputException e) {
            return Optional.empty();
          }
        });
  }

  private static String stem(Path path) {
    return path.getFileName().toString().replaceFirst("\\.\\w+$", "");
  }
}
