package org.tracts.diagnosis;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.emf.ecore.EObject;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.io.TextFiles;
import org.tracts.model.Model;
import org.tracts.results.GeneratedFile;
import org.tracts.results.ObjectDiagram.Role;

/** Chooses what an explanation shows of a target of text. */
final class GeneratedFiles {
  private static final int MAX_FILES = 10;
  private static final int MAX_TEXT = 20_000;

  private GeneratedFiles() {}

  /** A file is at fault if it has a role, if the finding names it, or if it is the only one. */
  static List<GeneratedFile> of(Model target, Finding finding, Function<EObject, Role> roles) {
    List<EObject> files = Lists.filter(target.roots(), TextFiles::isFile);
    return files.stream()
        .sorted(Comparator.comparing(roles))
        .map(file -> of(file, finding, files.size() == 1 || roles.apply(file) != Role.NONE))
        .sorted(Comparator.comparing(file -> !file.atFault()))
        .limit(MAX_FILES)
        .toList();
  }

  private static GeneratedFile of(EObject file, Finding finding, boolean blamed) {
    String path = TextFiles.path(file);
    String content = TextFiles.content(file);
    Matcher named =
        Pattern.compile(
                "(?<![\\w./-])" + Pattern.quote(path) + "(?!\\w)(?:(?::|\\(|\", line )(\\d{1,7}))?")
            .matcher(finding.message());
    boolean isNamed = named.find();
    // Not within a pair of surrogates.
    String start = StringUtils.left(content, MAX_TEXT).replaceFirst("[\\uD800-\\uDBFF]\\z", "");
    return new GeneratedFile(
        path,
        start,
        start.length() < content.length(),
        blamed || isNamed,
        isNamed && named.group(1) != null ? Integer.parseInt(named.group(1)) : 0);
  }
}
