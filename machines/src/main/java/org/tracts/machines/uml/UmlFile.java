package org.tracts.machines.uml;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.eclipse.emf.ecore.util.BasicExtendedMetaData;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.ecore.xmi.IllegalValueException;
import org.eclipse.emf.ecore.xmi.UnresolvedReferenceException;
import org.eclipse.emf.ecore.xmi.XMLResource;
import org.eclipse.emf.ecore.xml.type.AnyType;
import org.eclipse.uml2.uml.NamedElement;
import org.eclipse.uml2.uml.State;
import org.eclipse.uml2.uml.StateMachine;
import org.eclipse.uml2.uml.UMLPackage;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.Spelling;
import org.tracts.input.TextFile;
import org.tracts.io.XmiResource;
import org.tracts.model.Metamodel;

/** A UML file, loaded into the UML2 library's classes. */
final class UmlFile {
  private static final List<String> VERSIONS = List.of("2.1.0", "3.0.0", "4.0.0", "5.0.0");

  /** The links whose loss would change a machine's meaning unnoticed. */
  private static final Set<String> DECIDING =
      Set.of(
          "guard",
          "stateInvariant",
          "precondition",
          "postcondition",
          "preCondition",
          "postCondition",
          "bodyCondition",
          "submachine",
          "specification",
          "general",
          "extendedStateMachine",
          "extendedRegion",
          "redefinedState",
          "redefinedTransition",
          "constrainedElement");

  private UmlFile() {}

  /**
   * The machines of this name, or else those that have states and are no other's submachine.
   *
   * @param passedOver hears of what in the file is not read
   */
  static List<StateMachine> machines(
      Path file, Optional<String> name, BiConsumer<Position, String> passedOver) {
    List<StateMachine> all = new ArrayList<>();
    Set<StateMachine> used = new HashSet<>();
    for (Iterator<EObject> elements = load(file, passedOver).getAllContents();
        elements.hasNext(); ) {
      EObject element = elements.next();
      if (element instanceof StateMachine machine) {
        all.add(machine);
      } else if (element instanceof State state
          && state.getSubmachine() != state.containingStateMachine()) {
        used.add(state.getSubmachine());
      }
    }
    if (all.isEmpty()) {
      throw new BadInputException(
          Position.of(file),
          "this holds no state machine in Eclipse UML2's namespaces "
              + String.join(", ", VERSIONS));
    }
    if (name.isPresent()) {
      List<StateMachine> named = Lists.filter(all, machine -> isNamed(machine, name.get()));
      if (named.isEmpty()) {
        throw new BadInputException(
            Position.of(file),
            "no state machine is named '"
                + name.get()
                + "'"
                + Spelling.hint(name.get(), Lists.map(all, UmlFile::name)));
      }
      return named;
    }
    List<StateMachine> outermost = Lists.filter(all, machine -> !used.contains(machine));
    List<StateMachine> drawn = Lists.filter(outermost, UmlFile::hasStates);
    if (drawn.isEmpty()) {
      return all.subList(0, 1);
    }
    outermost.stream()
        .filter(machine -> !hasStates(machine))
        .forEach(
            empty ->
                passedOver.accept(
                    position(empty),
                    "machine '" + name(empty) + "' has no states, and gets no tests"));
    return drawn;
  }

  private static boolean hasStates(StateMachine machine) {
    return machine.getRegions().stream()
        .flatMap(region -> region.getSubvertices().stream())
        .anyMatch(State.class::isInstance);
  }

  private static boolean isNamed(StateMachine machine, String name) {
    return name.equals(name(machine)) || name.equals(machine.getQualifiedName());
  }

  private static XmiResource load(Path file, BiConsumer<Position, String> passedOver) {
    ResourceSet set = XmiResource.newSet();
    for (String version : VERSIONS) {
      String uri = "http://www.eclipse.org/uml2/" + version + "/UML";
      set.getPackageRegistry().put(uri, UMLPackage.eINSTANCE);
    }
    // Papyrus applies profiles that only it has, and their stereotypes mean nothing here.
    set.getLoadOptions().put(XMLResource.OPTION_RECORD_UNKNOWN_FEATURE, true);
    set.getLoadOptions()
        .put(
            XMLResource.OPTION_EXTENDED_META_DATA,
            new BasicExtendedMetaData(set.getPackageRegistry()) {
              @Override
              public EClassifier getType(EPackage pack, String name) {
                return super.getType(pack, currentName(name));
              }
            });
    XmiResource resource = new XmiResource(XmiResource.uri(file)).keepingFlaws();
    resource.getDefaultLoadOptions().putAll(set.getLoadOptions());
    set.getResources().add(resource);
    try {
      resource.read(TextFile.bytes(file, Limit.XML_BYTES));
    } catch (BadInputException e) {
      List<Resource.Diagnostic> errors = resource.getErrors();
      Optional<Resource.Diagnostic> grave =
          errors.stream().filter(error -> !isHarmless(error)).findFirst();
      if (errors.isEmpty() || grave.isPresent()) {
        throw grave
            .map(error -> wrongType(file, error, error == errors.get(0) ? e : fault(file, error)))
            .orElse(e);
      }
      passedOver.accept(
          fault(file, errors.get(0)).position().orElseThrow(),
          "this file has %d broken links or values, of which this is the first; they are passed over"
              .formatted(errors.size()));
    }
    return resource;
  }

  private static BadInputException fault(Path file, Resource.Diagnostic error) {
    String words =
        error instanceof UnresolvedReferenceException link
            ? "Unresolved reference '" + link.getReference() + "'"
            : "this cannot be read as UML";
    return new BadInputException(new Position(file, Math.max(0, error.getLine()), 0), words);
  }

  /** Whether a machine can do without what was lost, or will say that it is missing. */
  private static boolean isHarmless(Resource.Diagnostic error) {
    if (error instanceof UnresolvedReferenceException link) {
      String feature = link.getFeature() == null ? "" : link.getFeature().getName();
      return link.getFeature() != null && !DECIDING.contains(feature);
    }
    return error instanceof IllegalValueException illegal && illegal.getObject() instanceof AnyType;
  }

  /** Later versions merged some events of 2.1.0 and 3.0.0 with others. */
  private static String currentName(String type) {
    return switch (type) {
      case "ReceiveSignalEvent", "SendSignalEvent" -> "SignalEvent";
      case "ReceiveOperationEvent", "SendOperationEvent" -> "CallEvent";
      case "ExecutionEvent", "CreationEvent", "DestructionEvent" -> "SignalEvent";
      default -> type;
    };
  }

  /** Rewords an error in which EMF would print the internals of its objects. */
  private static BadInputException wrongType(
      Path file, Resource.Diagnostic error, BadInputException original) {
    if (!(error instanceof IllegalValueException illegal
        && illegal.getValue() instanceof EObject value)) {
      return original;
    }
    String found =
        value instanceof AnyType
            ? "has no xmi:type that UML knows"
            : "is a " + value.eClass().getName();
    String what =
        "the '"
            + illegal.getFeature().getName()
            + "' of a "
            + illegal.getObject().eClass().getName();
    return new BadInputException(
        new Position(file, Math.max(0, illegal.getLine()), 0),
        what + " must be a " + illegal.getFeature().getEType().getName() + ", but " + found);
  }

  static TextFile text(Path file) {
    byte[] bytes = TextFile.bytes(file, Limit.XML_BYTES);
    return new TextFile(file, new String(bytes, StandardCharsets.UTF_8));
  }

  static String name(NamedElement element) {
    return Objects.requireNonNullElse(element.getName(), "");
  }

  static BadInputException error(EObject element, String message) {
    return new BadInputException(position(element), message);
  }

  static Position position(EObject element) {
    Position tagEnd = Metamodel.position(element);
    return new Position(tagEnd.file(), tagEnd.line(), 0);
  }

  /** Where an element that cannot be found should be, seen from the file of another. */
  static String link(EObject from, EObject missing) {
    return EcoreUtil.getURI(missing).deresolve(from.eResource().getURI()).toString();
  }

  static boolean isThere(EObject target) {
    return target != null && !target.eIsProxy();
  }
}
