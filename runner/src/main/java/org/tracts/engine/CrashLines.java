package org.tracts.engine;

import java.io.File;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tracts.atl.trace.Probe;
import org.tracts.collect.Lists;

/**
 * Tells the lines of an ATL or ETL module apart without their numbers: by the rule or helper that
 * holds one, its code, and how many like it come before it there. Threads may share it.
 */
public final class CrashLines {
  /** Separators and brackets come and go with the lines around. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "'(?:\\\\.|[^'\\\\])*+'|\"(?:\\\\.|[^\"\\\\])*+\"|--.*|//.*|/\\*.*?\\*/|\\w+|[^\\s,;(){}]");

  private static final Pattern COMMENT = Pattern.compile("--|//|/\\*");

  private final List<SourceFile> sources;
  private final List<Probe> routines;
  private final Map<CodeLocation, String> identities = new ConcurrentHashMap<>();

  /** {@code probes} have one for the whole text of each rule and helper. */
  public CrashLines(List<SourceFile> sources, List<Probe> probes) {
    this.sources = sources;
    routines =
        Lists.filter(
            probes, one -> one.kind() == Probe.Kind.RULE || one.kind() == Probe.Kind.HELPER);
  }

  /** The crash, with the identity of the line at the top of its stack. */
  public Finding identify(Finding crash) {
    return crash.stack().isEmpty()
        ? crash
        : crash.identifiedBy(identities.computeIfAbsent(crash.stack().get(0), this::identity));
  }

  private String identity(CodeLocation at) {
    return sources.stream()
        .filter(source -> new File(source.file()).getName().equals(at.file()))
        .filter(source -> at.line() >= 1 && at.line() <= source.content().lines().count())
        .min(Comparator.comparing(source -> routine(source, at.line(), at.rule()).isEmpty()))
        .map(source -> identity(source, at))
        .orElse("");
  }

  private String identity(SourceFile source, CodeLocation at) {
    List<String> lines = source.content().lines().toList();
    String code = code(lines.get(at.line() - 1));
    Optional<Probe> routine = routine(source, at.line(), at.rule());
    String header = header(source, routine);
    long before =
        IntStream.range(1, at.line())
            .filter(line -> code(lines.get(line - 1)).equals(code))
            .filter(line -> header(source, routine(source, line, at.rule())).equals(header))
            .count();
    return Finding.crashIdentity(
        routine.map(Probe::owner).orElse(at.rule()), header + " " + before + " " + code);
  }

  /** The one whose text holds the line, which for an inherited binding is not the running one. */
  private Optional<Probe> routine(SourceFile source, int line, String running) {
    return routines.stream()
        .filter(one -> one.span().file().equals(source.file()))
        .filter(one -> one.span().line() <= line && line <= one.span().endLine())
        .min(Comparator.comparing(one -> !one.owner().equals(running)));
  }

  /** Helpers may share a name, so theirs comes with the context that stands before it. */
  private static String header(SourceFile source, Optional<Probe> routine) {
    if (routine.isEmpty() || routine.get().kind() == Probe.Kind.RULE) {
      return routine.map(Probe::owner).orElse("");
    }
    Probe helper = routine.get();
    String code = code(source.content().substring(helper.span().start(), helper.span().end()));
    return code.substring(0, code.indexOf(" " + helper.owner() + " ") + 1) + helper.owner();
  }

  private static String code(String text) {
    return TOKEN
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .filter(token -> !COMMENT.matcher(token).lookingAt())
        .collect(Collectors.joining(" "));
  }
}
