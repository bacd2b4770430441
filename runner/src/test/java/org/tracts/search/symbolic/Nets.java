package org.tracts.search.symbolic;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.AtlRunException;
import org.tracts.atl.syntax.AtlParser;
import org.tracts.io.ModelFiles;
import org.tracts.model.Model;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.scope.SearchBounds;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/** A tract about networks, and modules that read them. */
record Nets(Tract tract) {
  private static final String SOURCE =
      """
      @namespace(uri="net", prefix="net")
      package net;
      enum Role { client; server; }
      class Net { val Host[*] hosts; }
      class Host {
        attr int port;
        attr int load;
        attr Integer rank;
        attr double weight;
        attr boolean up;
        attr String name;
        attr Role[1] role;
        attr Role former;
        ref Host gateway;
        ref Host[*] peers;
        val Service[*]#host services;
      }
      class Router extends Host { attr int hops; val Service[1..2] own; }
      class Service { attr String[1] kind; attr int weight; ref Host#services host; }
      abstract class Plugin extends Service {}
      """;
  private static final String TARGET =
      """
      @namespace(uri="plan", prefix="plan")
      package plan;
      class Step { attr int port; attr int load; ref Step[*] next; }
      """;
  private static final String INVARIANTS =
      """
      context Host inv validPort: port >= 0 and port < 65536
      context Host inv servers: role = Role::server implies services->notEmpty()
      context Router inv named: name <> null or hops > 5
      """;

  static Nets in(Path folder, String scope) {
    try {
      Files.writeString(folder.resolve("net.emf"), SOURCE);
      Files.writeString(folder.resolve("plan.emf"), TARGET);
      Files.writeString(folder.resolve("net.ocl"), INVARIANTS);
      String yaml =
          "source: {metamodel: net.emf, invariants: net.ocl}\ntarget: {metamodel: plan.emf}\n";
      return new Nets(
          TractReader.read(Files.writeString(folder.resolve("tract.yaml"), yaml + scope)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  AtlProgram compile(String body) {
    return AtlProgram.compile(
        AtlParser.parse("M.atl", "module M; create OUT : plan from IN : net;\n" + body),
        List.of(),
        Map.of(
            "net", tract.source().metamodel().roots(),
            "plan", tract.target().orElseThrow().metamodel().roots()));
  }

  SearchBounds bounds() {
    return new SearchBounds(tract.scope(), List.of());
  }

  PathSolver solver(AtlProgram program) {
    return new PathSolver(tract, bounds(), program, SamplingOptions.of(SampleSize.DEFAULT, 0));
  }

  Model read(byte[] xmi) {
    return ModelFiles.read(tract.source().metamodel(), Path.of("model.xmi"), xmi);
  }

  static BitSet run(AtlProgram program, Model model) {
    Resource source = model.roots().get(0).eResource();
    return program
        .run(Map.of("IN", source), Map.of("OUT", ModelFiles.newSourceResource()))
        .coverage();
  }

  /** What the runs reach, whether or not they crash. */
  static BitSet reached(AtlProgram program, List<Model> models) {
    BitSet reached = new BitSet();
    for (Model model : models) {
      try {
        reached.or(run(program, model));
      } catch (AtlRunException crash) {
        reached.or(crash.coverage());
      }
    }
    return reached;
  }
}
