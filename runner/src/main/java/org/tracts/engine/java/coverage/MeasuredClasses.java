package org.tracts.engine.java.coverage;

import java.io.File;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jacoco.core.runtime.WildcardMatcher;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;
import org.tracts.collect.Lists;
import org.tracts.engine.java.coverage.ClassFiles.ClassFile;

/**
 * Decides which classes are the transformation's own. Unless the tract lists them, they are those
 * that its class uses, itself or through others of them, and that lie in a folder, in its own jar,
 * or in a jar that works on models.
 */
final class MeasuredClasses {
  private static final Pattern EMF = Pattern.compile("org/eclipse/emf/(ecore|common)/.*");
  private static final Pattern FRAMEWORK =
      Pattern.compile("org/(tracts|eclipse/(emf|uml2|ocl|xtext|xtend2?|epsilon))/.*");

  /** Those of the framework that do a transformation's work for it. */
  private static final Pattern ENGINE =
      Pattern.compile("org/eclipse/(uml2/uml/util/UMLUtil|emf/codegen/|epsilon/).*");

  private static final Pattern MODEL_TYPE =
      Pattern.compile(
          "org/eclipse/(emf/ecore/(impl/\\w+|E[A-Z]\\w+)|emf/common/util/Enumerator"
              + "|uml2/uml/[A-Z]\\w+)");
  private static final Pattern GENERATED_HELPER =
      Pattern.compile(
          ".*Switch org/eclipse/emf/ecore/util/Switch"
              + "|.*AdapterFactory org/eclipse/emf/common/notify/impl/AdapterFactoryImpl"
              + "|.*Validator org/eclipse/emf/ecore/util/EObjectValidator");
  private static final Pattern TEST = Pattern.compile("Lorg/(junit|testng)/.*");

  private final ClassFiles files;
  private final String main;
  private final CoverageSettings settings;
  private final Predicate<String> shared;
  private final Predicate<String> excluded;
  private final Map<String, Set<String>> uses = new HashMap<>();

  /** {@code shared} tells, by binary name, the classes that the user's loader does not define. */
  MeasuredClasses(
      ClassFiles files, String main, CoverageSettings settings, Predicate<String> shared) {
    this.files = files;
    this.main = main.replace('.', '/');
    this.settings = settings;
    this.shared = name -> shared.test(name.replace('/', '.'));
    excluded = matching(settings.exclude());
  }

  /** A pattern that fits a class fits those inside it. */
  private static Predicate<String> matching(List<String> patterns) {
    WildcardMatcher matcher = new WildcardMatcher(String.join(":", patterns).replace('.', '/'));
    return name -> matcher.matches(name) || matcher.matches(outermost(name));
  }

  private static String outermost(String name) {
    return StringUtils.substringBefore(name, '$');
  }

  /** In the order of their names. */
  List<ClassFile> all() {
    return settings.include().map(this::listed).orElseGet(this::used).stream()
        .filter(excluded.negate())
        .flatMap(name -> find(name).stream())
        .filter(file -> (file.outline().access & (Opcodes.ACC_SYNTHETIC | Opcodes.ACC_MODULE)) == 0)
        .toList();
  }

  boolean excludes(String name) {
    return excluded.test(name);
  }

  /** The patterns of {@code include} that none of these classes fits. */
  List<String> unmatched(List<ClassFile> measured) {
    return Lists.filter(
        settings.include().orElse(List.of()),
        pattern -> measured.stream().map(ClassFile::name).noneMatch(matching(List.of(pattern))));
  }

  /** Whether these classes leave work on models to code that is not among them. */
  boolean delegate(List<ClassFile> measured) {
    Set<String> own = new HashSet<>(Lists.map(measured, ClassFile::name));
    return Stream.concat(Stream.of(main), measured.stream().flatMap(file -> uses(file).stream()))
        .distinct()
        .filter(name -> !own.contains(name))
        .anyMatch(
            name ->
                ENGINE.matcher(name).matches()
                    || find(name)
                        .filter(file -> (file.outline().access & Opcodes.ACC_SYNTHETIC) == 0)
                        .filter(file -> !isGenerated(file) && usesEmf(file))
                        .isPresent());
  }

  private Optional<ClassFile> find(String name) {
    return name.startsWith("java/") || shared.test(name) ? Optional.empty() : files.find(name);
  }

  private SortedSet<String> listed(List<String> patterns) {
    SortedSet<String> names = files.names();
    names.removeIf(matching(patterns).negate());
    names.removeIf(
        name ->
            !patterns.contains(outermost(name).replace('/', '.'))
                && find(name).filter(this::isGenerated).isPresent());
    return names;
  }

  private SortedSet<String> used() {
    Set<Optional<File>> homes = new HashSet<>();
    find(main).ifPresent(file -> homes.add(file.entry()));
    Set<Optional<File>> first = Set.copyOf(homes);
    SortedSet<String> own = new TreeSet<>();
    // A jar that turns out to work on models may hold classes that were passed over before.
    for (int known = 0; known < homes.size(); ) {
      known = homes.size();
      Set<String> seen = new HashSet<>(Set.of(main));
      Deque<String> open = new ArrayDeque<>(seen);
      while (!open.isEmpty()) {
        Optional<ClassFile> next =
            find(open.remove())
                .filter(file -> file.name().equals(main) || isOwn(file, first, homes));
        if (next.isPresent()) {
          own.add(next.get().name());
          homes.add(next.get().entry());
          uses(next.get()).stream().filter(seen::add).forEach(open::add);
        }
      }
    }
    return own;
  }

  private boolean isOwn(ClassFile file, Set<Optional<File>> first, Set<Optional<File>> homes) {
    boolean inFolder = file.entry().map(File::isDirectory).orElse(true);
    return (first.contains(file.entry()) || !FRAMEWORK.matcher(file.name()).matches())
        && !isGenerated(file)
        && !isTest(file)
        && (inFolder || homes.contains(file.entry()) || usesEmf(file));
  }

  private boolean usesEmf(ClassFile file) {
    return uses(file).stream()
        .anyMatch(name -> EMF.matcher(name).matches() || isModelType(name, new HashSet<>()));
  }

  private static boolean isTest(ClassFile file) {
    return file.outline().methods.stream()
        .flatMap(method -> Stream.ofNullable(method.visibleAnnotations).flatMap(List::stream))
        .anyMatch(annotation -> TEST.matcher(annotation.desc).matches());
  }

  /** EMF's marker is a comment, so its classes are told by what they extend. */
  private boolean isGenerated(ClassFile file) {
    return Stream.of(file, find(outermost(file.name())).orElse(file))
        .map(ClassFile::outline)
        .anyMatch(
            type ->
                isModelType(type.name, new HashSet<>())
                    || GENERATED_HELPER.matcher(type.name + " " + type.superName).matches());
  }

  private boolean isModelType(String name, Set<String> seen) {
    return MODEL_TYPE.matcher(name).matches()
        || seen.add(name)
            && find(name).map(ClassFile::outline).stream()
                .flatMap(
                    type ->
                        Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream()))
                .anyMatch(parent -> isModelType(parent, seen));
  }

  /** The classes that its code and signatures name. To be nested in one is not to use it. */
  private Set<String> uses(ClassFile file) {
    return uses.computeIfAbsent(
        file.name(),
        key -> {
          Set<String> names = new TreeSet<>();
          Remapper recorder =
              new Remapper(Opcodes.ASM9) {
                @Override
                public String map(String name) {
                  names.add(name);
                  return name;
                }
              };
          ClassNode type = new ClassNode();
          try {
            new ClassReader(file.bytes()).accept(type, ClassReader.SKIP_DEBUG);
            type.innerClasses.clear();
            type.nestHostClass = null;
            type.nestMembers = null;
            type.outerClass = null;
            type.accept(new ClassRemapper(new ClassNode(), recorder));
          } catch (RuntimeException damaged) {
            // It cannot be instrumented either, which gives the warning.
            return Set.of();
          }
          return names;
        });
  }
}
