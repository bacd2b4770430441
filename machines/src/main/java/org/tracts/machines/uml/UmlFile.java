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
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.eclipse.emf.ecore.util.BasicExtendedMetaData;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.ecore.xmi.IllegalValueException;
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
  private static final List<String> VERSIONS = List.of("3.0.0", "4.0.0", "5.0.0");

  private UmlFile() {}

  /** The machine of this name, or else the only one that is no other's submachine. */
  static StateMachine machine(Path file, Optional<String> name) {
    List<StateMachine> all = new ArrayList<>();
    Set<StateMachine> used = new HashSet<>();
    for (Iterator<EObject> elements = load(file).getAllContents(); elements.hasNext(); ) {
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
    List<StateMachine> found =
        Lists.filter(
            all,
            machine -> name.isEmpty() ? !used.contains(machine) : isNamed(machine, name.get()));
    if (found.size() == 1) {
      return found.get(0);
    }
    List<String> names = Lists.map(all, UmlFile::name);
    if (found.isEmpty() && name.isPresent()) {
      throw new BadInputException(
          Position.of(file),
          "no state machine is named '" + name.get() + "'" + Spelling.hint(name.get(), names));
    }
    boolean distinct = Set.copyOf(names).size() == names.size();
    String choices =
        String.join(", ", distinct ? names : Lists.map(all, StateMachine::getQualifiedName));
    throw new BadInputException(
        Position.of(file),
        "this holds several state machines; choose with --machine one of: " + choices);
  }

  private static boolean isNamed(StateMachine machine, String name) {
    return name.equals(name(machine)) || name.equals(machine.getQualifiedName());
  }

  private static XmiResource load(Path file) {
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
    XmiResource resource = new XmiResource(XmiResource.uri(file));
    resource.getDefaultLoadOptions().putAll(set.getLoadOptions());
    set.getResources().add(resource);
    try {
      resource.read(TextFile.bytes(file, Limit.XML_BYTES));
    } catch (BadInputException e) {
      throw resource.getErrors().isEmpty() ? e : wrongType(file, resource.getErrors().get(0), e);
    }
    return resource;
  }

  /** Later versions merged some events of 3.0.0 with others. */
  private static String currentName(String type) {
    return switch (type) {
      case "ReceiveSignalEvent", "SendSignalEvent" -> "SignalEvent";
      case "ReceiveOperationEvent", "SendOperationEvent" -> "CallEvent";
      case "ExecutionEvent", "CreationEvent", "DestructionEvent" -> "AnyReceiveEvent";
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

  /** What {@code holder} refers to, which must be there. */
  static <T extends EObject> T resolved(T target, EObject holder, String role) {
    if (target == null || target.eIsProxy()) {
      String fault =
          target == null
              ? " has no " + role
              : "'s " + role + " cannot be found at " + EcoreUtil.getURI(target);
      throw error(holder, "this " + holder.eClass().getName() + fault);
    }
    return target;
  }
}
