package org.tracts.atl.ast;

import java.util.Locale;

/** The compiler that a file asks Eclipse ATL for. Each gives some constructs its own meaning. */
public enum AtlDialect {
  ATL2004,
  ATL2006,
  ATL2010,
  EMFTVM;

  /** Its name in an {@code @atlcompiler} comment. */
  public String tag() {
    return name().toLowerCase(Locale.ROOT);
  }
}
