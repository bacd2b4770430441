package org.tracts.ocl.document;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.model.Metamodel;
import org.tracts.model.Submodel;
import org.tracts.ocl.OclText;
import org.tracts.ocl.Side;
import org.tracts.ocl.parser.Namespace;
import org.tracts.ocl.parser.Token;
import org.tracts.ocl.parser.TokenLists;

/**
 * Where several inputs, or outputs, have a class, makes its {@code allInstances()} read the one
 * that {@code self} is in. A class that is named with its side or its model is left as it is.
 */
final class SubmodelExtents {

  /** An {@code allInstances} from token {@code from} up to {@code to}, on a class of that side. */
  private record Extent(int from, int to, EClass type, Side side) {}

  /** An invariant, with what its name starts with. */
  record Instance(String prefix, Declaration.Invariant invariant) {}

  private final Map<Side, Metamodel> sides;

  SubmodelExtents(Map<Side, Metamodel> sides) {
    this.sides = sides;
  }

  /**
   * The invariant once for each model that it speaks of, or else as it is. One without a context
   * speaks of each model of its side, unless it relates the sides.
   */
  List<Instance> instances(Declaration.Invariant declared) {
    Namespace namespace = declared.namespace().near(declared.context());
    EClass context = (EClass) declared.context();
    boolean whole = context.eResource() == null;
    Function<List<Token>, List<Extent>> shared =
        tokens ->
            whole && namespace.tract().isPresent()
                ? List.of()
                : Lists.filter(
                    extents(tokens, namespace),
                    one -> one.side() == declared.side() && isShared(one));
    List<Extent> extents = shared.apply(declared.body());
    List<Submodel> models =
        Lists.filter(
            sides.get(declared.side()).submodels(),
            model ->
                whole
                    ? extents.stream().anyMatch(one -> model.classOf(one.type()).isPresent())
                    : isIn(context, model));
    if (extents.isEmpty() || models.isEmpty()) {
      return List.of(
          new Instance(
              "",
              with(
                  declared,
                  context,
                  declared.body(),
                  (text, tokens) -> whole ? tokens : body(text, tokens, namespace, context))));
    }
    return Lists.map(
        models,
        model -> {
          BiFunction<OclText, List<Token>, List<Token>> within =
              (text, tokens) ->
                  replace(tokens, shared.apply(tokens), (one, written) -> in(model, one, written));
          return new Instance(
              models.size() > 1 ? model.name() + "::" : "",
              with(
                  declared,
                  model.classOf(context).orElse(context),
                  within.apply(declared.text(), declared.body()),
                  within));
        });
  }

  private static Declaration.Invariant with(
      Declaration.Invariant declared,
      EClass context,
      List<Token> body,
      BiFunction<OclText, List<Token>, List<Token>> message) {
    return new Declaration.Invariant(
        declared.text(),
        declared.namespace(),
        context,
        declared.side(),
        declared.name(),
        declared
            .message()
            .map(
                given ->
                    new Declaration.Message(
                        given.text(), message.apply(given.text(), given.tokens()))),
        body);
  }

  /** The body of a definition, which serves all the models and so asks {@code self}. */
  List<Token> body(OclText text, List<Token> body, Namespace namespace, EClassifier context) {
    return replace(
        body,
        extents(body, namespace),
        (extent, written) -> {
          if (context instanceof EClass type && type.eResource() != null) {
            return bySelf(type, extent, written);
          } else if (namespace.tract().isPresent() || !isShared(extent)) {
            return written;
          }
          throw ambiguous(text, extent, written);
        });
  }

  private List<Token> bySelf(EClass context, Extent extent, List<Token> written) {
    Token near = written.get(0);
    List<Token> choice = written;
    for (Side side : sides.keySet()) {
      for (Submodel model : sides.get(side).submodels()) {
        if (isIn(context, model) && model.classOf(extent.type()).isPresent()) {
          List<Token> wider = new ArrayList<>(TokenLists.of(near, "( if self . oclIsKindOf ("));
          wider.addAll(path(near, model.classOf(context).orElse(context)));
          wider.addAll(TokenLists.of(near, ") then"));
          wider.addAll(in(model, extent, written));
          wider.add(near.with("else"));
          wider.addAll(choice);
          wider.addAll(TokenLists.of(written.get(written.size() - 1), "endif )"));
          choice = wider;
        }
      }
    }
    return choice;
  }

  private BadInputException ambiguous(OclText text, Extent extent, List<Token> written) {
    Metamodel side = sides.get(extent.side());
    return text.error(
        written.get(0).offset(),
        "several models have a %s, and no 'self' here tells which is meant; write %s for one, or %s::%1$s for all"
            .formatted(
                side.name(extent.type()),
                side.name(side.classesOf(extent.type()).get(0)),
                extent.side().prefix()));
  }

  private boolean isShared(Extent extent) {
    return sides.get(extent.side()).classesOf(extent.type()).size() > 1;
  }

  private static boolean isIn(EClass context, Submodel model) {
    return Submodel.of(context) == model || model.classOf(context).isPresent();
  }

  private List<Token> in(Submodel model, Extent extent, List<Token> written) {
    return model
        .classOf(extent.type())
        .map(
            own ->
                Lists.concat(
                    path(written.get(0), own),
                    TokenLists.of(written.get(written.size() - 1), ". allInstances ( )")))
        .orElse(written);
  }

  private List<Token> path(Token near, EClass type) {
    Side side = sideOf(type);
    List<Token> path = new ArrayList<>(List.of(TokenLists.quoted(near, side.prefix())));
    for (String name : sides.get(side).name(type).split("::")) {
      path.addAll(List.of(near.with("::"), TokenLists.quoted(near, name)));
    }
    return path;
  }

  private Side sideOf(EClass own) {
    return sides.get(Side.SOURCE).contains(own) ? Side.SOURCE : Side.TARGET;
  }

  private static List<Token> replace(
      List<Token> body, List<Extent> extents, BiFunction<Extent, List<Token>, List<Token>> by) {
    List<Token> tokens = new ArrayList<>();
    int done = 0;
    for (Extent extent : extents) {
      tokens.addAll(body.subList(done, extent.from()));
      tokens.addAll(by.apply(extent, body.subList(extent.from(), extent.to())));
      done = extent.to();
    }
    tokens.addAll(body.subList(done, body.size()));
    return tokens;
  }

  /** Those whose class several models have, and is named by itself. */
  private List<Extent> extents(List<Token> tokens, Namespace namespace) {
    List<Extent> extents = new ArrayList<>();
    for (int i = 2; i < tokens.size(); i++) {
      if (!tokens.get(i).is("allInstances") || !tokens.get(i - 1).text().matches("\\.|::|->")) {
        continue;
      }
      int from = i - 2;
      while (from >= 2 && tokens.get(from - 1).is("::")) {
        from -= 2;
      }
      List<String> path = TokenLists.names(tokens.subList(from, i - 1));
      List<Namespace.Named> found = path.isEmpty() ? List.of() : namespace.find(path);
      if (found.size() == 1
          && found.get(0).sides().size() == 1
          && found.get(0).type() instanceof EClass type
          && type.getName().equals(path.get(path.size() - 1))) {
        Side side = found.get(0).sides().get(0);
        boolean called =
            i + 2 < tokens.size() && tokens.get(i + 1).is("(") && tokens.get(i + 2).is(")");
        if (!path.get(0).equals(side.prefix())
            && sides.values().stream().anyMatch(each -> each.classesOf(type).size() > 1)) {
          extents.add(new Extent(from, called ? i + 3 : i + 1, type, side));
        }
      }
    }
    return extents;
  }
}
