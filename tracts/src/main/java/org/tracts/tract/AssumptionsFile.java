package org.tracts.tract;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.Setting;
import org.tracts.input.TextFile;

/**
 * The OCL file beside a tract that takes the preconditions which the user accepts. It is only ever
 * appended to, and a file of that name which the tract does not list is left alone.
 */
public final class AssumptionsFile {
  private final Tract tract;
  private final List<Path> listed;
  private final Charset encoding;
  private final Path path;

  public AssumptionsFile(Tract tract) {
    this.tract = tract;
    Setting.Mapping keys = TractFiles.read(tract.file());
    listed = keys.child("source").files("constraints");
    encoding = TractReader.encoding(keys);
    path = place(tract.file(), listed);
  }

  /** The first name for it that is listed or free. */
  public static Path place(Path tract, List<Path> listed) {
    String stem = tract.getFileName().toString().replaceFirst("(?i)((?<![^.])tract\\.)?ya?ml$", "");
    return IntStream.iterate(1, n -> n + 1)
        .mapToObj(n -> tract.resolveSibling(stem + "assumed" + (n == 1 ? "" : n) + ".ocl"))
        .filter(file -> listed.contains(file) || !Files.exists(file, LinkOption.NOFOLLOW_LINKS))
        .findFirst()
        .orElseThrow();
  }

  public Path path() {
    return path;
  }

  /** Whether the tract's file names it already, and so will not be changed. */
  public boolean isListed() {
    return listed.contains(path);
  }

  /**
   * Appends the text, and lists the file. Both are undone unless the tract then has so many more
   * constraints on the source, and no more on the target.
   *
   * @return the tract as it is now
   */
  public Tract append(String ocl, int invariants) {
    byte[] yaml = TextFile.bytes(tract.file(), Limit.TEXT_BYTES);
    byte[] before = isListed() ? TextFile.bytes(path, Limit.TEXT_BYTES) : new byte[0];
    try {
      try {
        add(before, ocl);
        list(new String(yaml, StandardCharsets.UTF_8));
        return reread(invariants);
      } catch (BadInputException | IOException e) {
        undo(yaml, before);
        throw new BadInputException(
            Position.of(tract.file()),
            "nothing was assumed: " + (e instanceof BadInputException ? e.getMessage() : e));
      }
    } catch (IOException e) {
      throw new BadInputException(Position.of(path), "cannot be restored: " + e);
    }
  }

  private void add(byte[] before, String ocl) throws IOException {
    String old = new String(before, encoding);
    String text = (old.isEmpty() ? "" : old.endsWith("\n") ? "\n" : "\n\n") + ocl;
    // An encoding with a byte-order mark writes it once.
    byte[] whole =
        (old + text.replace("\n", old.contains("\r\n") ? "\r\n" : "\n")).getBytes(encoding);
    Files.write(
        path,
        Arrays.copyOfRange(whole, old.getBytes(encoding).length, whole.length),
        isListed() ? StandardOpenOption.APPEND : StandardOpenOption.CREATE_NEW);
  }

  private void list(String yaml) throws IOException {
    if (!isListed()) {
      String text = new TextFile(tract.file(), yaml).text();
      List<String> files =
          Lists.map(
              Lists.concat(listed, List.of(path)), file -> Position.path(file, path.getParent()));
      String mark = yaml.substring(0, yaml.length() - text.length());
      Files.writeString(tract.file(), mark + new SourceConstraintsKey(text).listing(files));
    }
  }

  private Tract reread(int invariants) {
    Tract now = TractReader.read(tract.file());
    if (now.source().constraints().size() != tract.source().constraints().size() + invariants
        || now.source().invariants().size() != tract.source().invariants().size()
        || now.checks().size() != tract.checks().size()) {
      throw new BadInputException(
          "the change would not only add to source.constraints, as when a YAML alias shares that key; add the OCL by hand");
    }
    return now;
  }

  private void undo(byte[] yaml, byte[] before) throws IOException {
    if (!Arrays.equals(yaml, Files.readAllBytes(tract.file()))) {
      Files.write(tract.file(), yaml);
    }
    if (!isListed()) {
      Files.deleteIfExists(path);
    } else if (Files.size(path) != before.length) {
      Files.write(path, before);
    }
  }
}
