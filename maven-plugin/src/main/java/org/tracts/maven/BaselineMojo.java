package org.tracts.maven;

import java.util.List;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Accepts the failures of the last run, for failOnNew. */
@Mojo(name = "baseline", requiresDependencyResolution = ResolutionScope.TEST, threadSafe = true)
public final class BaselineMojo extends TractsMojo {
  @Override
  public void execute() throws MojoExecutionException {
    int status =
        tracts("baseline", baselinePath == null ? List.of() : List.of("--to=" + baselinePath));
    if (status != 0) {
      throw error(status);
    }
  }
}
