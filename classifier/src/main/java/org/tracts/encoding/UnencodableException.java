package org.tracts.encoding;

/** Thrown where a part of an expression has no encoding. That part is then unknown. */
final class UnencodableException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  UnencodableException(String reason) {
    super(reason, null, false, false);
  }
}
