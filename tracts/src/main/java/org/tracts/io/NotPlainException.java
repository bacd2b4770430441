package org.tracts.io;

/** The plain reader or writer has met something that it leaves to EMF's. */
final class NotPlainException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private NotPlainException() {
    super(null, null, false, false);
  }

  static void require(boolean plain) {
    if (!plain) {
      throw new NotPlainException();
    }
  }
}
