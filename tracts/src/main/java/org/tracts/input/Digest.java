package org.tracts.input;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.lang3.function.Failable;

/** SHA-256, in hexadecimal. */
public final class Digest {
  private static final ThreadLocal<MessageDigest> SHA =
      ThreadLocal.withInitial(() -> Failable.get(() -> MessageDigest.getInstance("SHA-256")));

  private Digest() {}

  public static String of(List<String> parts) {
    return of(String.join("\0", parts).getBytes(StandardCharsets.UTF_8));
  }

  /** The same whichever line endings a checkout has given the text. */
  public static String ofText(byte[] bytes) {
    return of(
        new String(bytes, StandardCharsets.ISO_8859_1)
            .replace("\r", "")
            .getBytes(StandardCharsets.ISO_8859_1));
  }

  public static String of(byte[] bytes) {
    return HexFormat.of().formatHex(SHA.get().digest(bytes));
  }
}
