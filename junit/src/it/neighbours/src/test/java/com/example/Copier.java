package com.example;

import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.EcoreUtil;

/** Copies the source. It runs only in a worker, and never takes one of its two branches. */
public final class Copier {
  public void transform(Resource source, Resource target) {
    if (source == target) {
      throw new IllegalStateException("cannot copy in place");
    }
    target.getContents().addAll(EcoreUtil.copyAll(source.getContents()));
  }
}
