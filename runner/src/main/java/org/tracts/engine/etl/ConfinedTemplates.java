package org.tracts.engine.etl;

import java.io.File;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.eclipse.epsilon.egl.EglFileGeneratingTemplate;
import org.eclipse.epsilon.egl.EglFileGeneratingTemplateFactory;
import org.eclipse.epsilon.egl.EglTemplate;
import org.eclipse.epsilon.egl.spec.EglTemplateSpecification;
import org.eclipse.epsilon.eol.IEolModule;
import org.tracts.io.TextFiles;

/** Loads templates that write into one folder and nowhere else. Templates call it by reflection. */
public final class ConfinedTemplates extends EglFileGeneratingTemplateFactory {
  private final Path folder;
  private final Consumer<IEolModule> loaded;
  private String below = "";

  /** {@code loaded} is told of each template. */
  ConfinedTemplates(Path folder, Consumer<IEolModule> loaded) {
    this.folder = folder;
    this.loaded = loaded;
  }

  /** Epsilon would start from the folder of the templates. */
  @Override
  public void setOutputRoot(String path) {
    below = path.isEmpty() ? "" : path + "/";
  }

  @Override
  public String getOutputRoot() {
    return below;
  }

  @Override
  protected EglTemplate createTemplate(EglTemplateSpecification spec) throws Exception {
    String start = below;
    EglTemplate template =
        new EglFileGeneratingTemplate(spec, getContextForNewTemplate(), folder.toUri()) {
          @Override
          protected File resolveFile(String path) {
            return new File(folder.toFile(), TextFiles.checked(start + TextFiles.checked(path)));
          }
        };
    loaded.accept(template.getModule());
    return template;
  }
}
