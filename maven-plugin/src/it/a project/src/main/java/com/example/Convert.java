package com.example;

import org.eclipse.emf.ecore.resource.Resource;

/** Takes the first book, which an empty shelf does not have. */
public final class Convert {
  public static void transform(Resource source, Resource target) {
    source.getContents().get(0).eContents().get(0);
  }
}
