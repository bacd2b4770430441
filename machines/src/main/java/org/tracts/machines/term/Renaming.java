package org.tracts.machines.term;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Alpha-renaming in the order met, so that terms which differ only in versions are equal. */
public final class Renaming {
  private final Map<Ref, Ref> names = new LinkedHashMap<>();

  public List<SmtTerm> apply(Collection<SmtTerm> terms) {
    return terms.stream().map(term -> term.map(this::of)).toList();
  }

  public Ref of(Ref ref) {
    return names.computeIfAbsent(ref, key -> new Ref(key.variable(), names.size()));
  }
}
