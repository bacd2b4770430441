package org.tracts.ocl.eval;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.tracts.io.ModelFiles;
import org.tracts.model.Model;
import org.tracts.ocl.Side;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/** A tract about items with every kind of number, and one model of it. */
record Shop(Tract tract, Model model) {
  private static final String METAMODEL =
      """
      @namespace(uri="shop", prefix="shop")
      package shop;
      class Shop { val Item[*]#shop items; }
      class Item {
        attr String name; attr Integer qty; attr double price; attr float weight; attr long serial;
        attr EBigDecimal debit; attr EBigDecimal credit; attr EBigInteger big; attr EDate sold;
        ref Shop#items shop; ref Item next;
        @"http://schema.omg.org/spec/MOF/2.0/emof.xml"("Property.oppositeRoleName"="wholes")
        ref Item[*] parts;
      }
      """;

  static Shop of(Path folder, String ocl, String items) {
    return of(folder, "shop.ocl", ocl, items);
  }

  static Shop of(Path folder, String name, String ocl, String items) {
    try {
      Files.writeString(folder.resolve("shop.emf"), METAMODEL);
      Files.writeString(folder.resolve(name), ocl);
      Path file = folder.resolve("tract.yaml");
      Files.writeString(file, "source: {metamodel: shop.emf, invariants: " + name + "}");
      return new Shop(TractReader.read(file), null).with(items);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Shop with(String items) {
    byte[] xmi = ("<s:Shop xmlns:s='shop'>" + items + "</s:Shop>").getBytes(StandardCharsets.UTF_8);
    return new Shop(tract, ModelFiles.read(tract.source().metamodel(), Path.of("shop.xmi"), xmi));
  }

  Evaluator evaluator() {
    return new Evaluator(tract.definitions(), Map.of(Side.SOURCE, model));
  }

  /** The value of the first invariant on the first item. */
  Object value() {
    return evaluator().evaluate(tract.source().all().get(0).body(), model.objects().get(1));
  }
}
