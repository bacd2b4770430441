package org.tracts.io;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.input.Spelling;
import org.tracts.model.Submodel;

/**
 * Says which {@link Submodel} each root of a file is in. A processing instruction before the first
 * element lists that root by root, as in {@code <?tracts-models LEFT RIGHT?>}, so any EMF program
 * can load the file.
 */
public final class SubmodelTags {

  static final String INSTRUCTION = "tracts-models";

  private final Position file;
  private final Map<EObject, String> names = new LinkedHashMap<>(0);
  private final Deque<String> listed = new ArrayDeque<>(0);
  private List<Submodel> known = List.of();
  private boolean lists;
  private Submodel current;

  SubmodelTags(Position file) {
    this.file = file;
  }

  /** The file is to be read into the classes of these. With none, it is read as declared. */
  public void expect(List<Submodel> submodels) {
    known = submodels;
  }

  boolean areExpected() {
    return !known.isEmpty();
  }

  public Optional<String> of(EObject root) {
    Submodel own = Submodel.of(root.eClass());
    return Optional.ofNullable(own == null ? names.get(root) : own.name());
  }

  /** The roots that were named, in order. Where each model has a resource, it has those of all. */
  public Map<EObject, String> roots() {
    return Collections.unmodifiableMap(names);
  }

  public void put(EObject root, String name) {
    names.put(root, name);
  }

  /** What the instruction says of these roots; empty unless each is in a submodel. */
  Optional<String> text(List<? extends EObject> roots) {
    return roots.isEmpty() || !roots.stream().allMatch(root -> of(root).isPresent())
        ? Optional.empty()
        : Optional.of(String.join(" ", Lists.map(roots, root -> of(root).orElseThrow())));
  }

  void read(String text) {
    lists = true;
    listed.clear();
    listed.addAll(List.of(StringUtils.split(text)));
  }

  void beginRoot() {
    current = null;
  }

  /** The class of which the reader is to make an object. The first of a root decides its model. */
  EClass classToRead(EClass declared) {
    if (known.isEmpty()) {
      return declared;
    }
    if (current == null) {
      current = ofRoot(declared);
    }
    return current.holds(declared) ? current.classOf(declared).orElseThrow() : declared;
  }

  private Submodel ofRoot(EClass type) {
    List<String> all = Lists.map(known, Submodel::name);
    String name = listed.peek();
    if (lists && name == null) {
      throw error("it has more roots than <?" + INSTRUCTION + " …?> lists");
    } else if (lists && !all.contains(name)) {
      throw error("there is no model '" + name + "'" + Spelling.hint(name, all));
    }
    List<Submodel> fitting =
        Lists.filter(known, one -> one.holds(type) && (!lists || one.name().equals(name)));
    if (fitting.size() > 1) {
      throw error(
          "it does not say whether its %s is in %s; name the model of each root before the first element, as in <?%s %s?>"
              .formatted(
                  type.getName(),
                  String.join(" or ", Lists.map(fitting, Submodel::name)),
                  INSTRUCTION,
                  String.join(" ", all)));
    } else if (fitting.isEmpty()) {
      throw error(type.getName() + " is no class of " + (lists ? name : String.join(" or ", all)));
    }
    return fitting.get(0);
  }

  void endRoot(EObject root) {
    if (!listed.isEmpty()) {
      names.put(root, listed.remove());
    }
  }

  void endFile() {
    if (!listed.isEmpty()) {
      throw error("it has fewer roots than <?" + INSTRUCTION + " …?> lists");
    }
  }

  private BadInputException error(String message) {
    return new BadInputException(file, message);
  }
}
