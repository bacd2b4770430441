package org.tracts.atl.value;

/** One of EMFVM's own objects, which a module can get hold of and has no use for. */
public enum VmObject {
  LINKS("EMFVM's own trace links, which it keeps in the module attribute 'links'"),
  COLLECTION_TYPE("a type that EMFVM keeps in the module attribute 'col'"),
  LINK("EMFVM's own trace link, which a lazy rule returns when none of its kind fits the argument");

  private final String description;

  VmObject(String description) {
    this.description = description;
  }

  @Override
  public String toString() {
    return description;
  }
}
