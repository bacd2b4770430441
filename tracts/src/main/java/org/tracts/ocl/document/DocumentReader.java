package org.tracts.ocl.document;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.ETypedElement;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.input.Spelling;
import org.tracts.ocl.Invariant;
import org.tracts.ocl.OclText;
import org.tracts.ocl.Side;
import org.tracts.ocl.document.Declaration.Parameter;
import org.tracts.ocl.parser.ClassLookup;
import org.tracts.ocl.parser.Namespace;
import org.tracts.ocl.parser.Token;
import org.tracts.ocl.parser.TokenLists;

/**
 * Splits a file of Complete OCL or USE constraints into declarations. It finds where each
 * expression ends, and leaves the expression itself to Eclipse OCL. What it cannot read becomes a
 * declaration too, which holds the error, and it goes on at the next one.
 */
final class DocumentReader {
  private final OclText text;
  private final Namespace outermost;
  private final Consumer<String> notes;
  private final Consumer<Import> imports;
  private final TokenCursor in;
  private final DeclarationBoundaries boundaries;
  private final List<Declaration> declarations = new ArrayList<>();
  private Namespace namespace;
  private ContextLine context;

  /** The fault in the last context line, which each clause below it shares. */
  private Optional<BadInputException> contextError = Optional.empty();

  private DocumentReader(
      OclText text, Namespace namespace, Consumer<String> notes, Consumer<Import> imports) {
    this.text = text;
    this.outermost = namespace;
    this.notes = notes;
    this.imports = imports;
    this.in = new TokenCursor(text);
    this.boundaries = in.boundaries();
    enter(List.of());
  }

  static List<Declaration> read(
      OclText text, Namespace namespace, Consumer<String> notes, Consumer<Import> imports) {
    DocumentReader reader = new DocumentReader(text, namespace, notes, imports);
    boolean onlyImports = true;
    while (reader.in.hasMore()) {
      if (onlyImports && !DeclarationBoundaries.IMPORTS.contains(reader.in.peek(0).text())) {
        onlyImports = false;
        if (!reader.in.isUseModel()
            && BareExpressions.areAll(reader.boundaries, reader.in.index())) {
          BareExpressions.split(reader.boundaries, reader.in.index())
              .forEach(one -> reader.bare(one.label(), one.tokens()));
          break;
        }
      }
      reader.sectionOrStray();
    }
    return reader.declarations;
  }

  /** Until a context line says otherwise, an invariant is about the model as a whole. */
  private void enter(List<String> pack) {
    namespace = outermost.inside(pack);
    context = new ContextLine(List.of(), List.of(), namespace.wholeModel());
    contextError = Optional.empty();
  }

  private void bare(String name, List<Token> body) {
    try {
      in.requireNoLexicalError(body);
      declarations.add(
          new Declaration.Invariant(text, namespace, type(), side(), name, Optional.empty(), body));
    } catch (BadInputException e) {
      declarations.add(new Declaration.BrokenInvariant(text, namespace, type(), side(), name, e));
    }
  }

  private void sectionOrStray() {
    int start = in.index();
    try {
      section();
    } catch (BadInputException e) {
      declarations.add(new Declaration.Stray(text, namespace, type(), e));
      in.moveTo(start + 1);
      while (in.hasMore() && !boundaries.isUnmistakable(in.index())) {
        in.next();
      }
      if (resemblesContext(boundaries.get(start))) {
        // The clauses below a misspelt context line are not about the last class.
        loseContext(boundaries.get(in.index() - 1).name(), e);
      }
    }
  }

  private void section() {
    int afterAnnotations = UseModel.annotationEnd(boundaries.tokens(), in.index());
    if (afterAnnotations > in.index()) {
      in.moveTo(afterAnnotations);
    } else if (in.accept("context")) {
      contextLine();
    } else if (in.isUseModel() && !isStrayContext()) {
      modelWord();
    } else if (boundaries.startsClause(in.index())) {
      clause();
    } else if (DeclarationBoundaries.IMPORTS.contains(in.peek(0).text())) {
      importLine();
    } else if (in.accept("package")) {
      enter(TokenLists.names(in.path()));
      in.accept(";");
    } else if (in.accept("endpackage")) {
      enter(List.of());
    } else if (!in.accept("constraints")) {
      String word = in.peek(0).text();
      String hint = Spelling.hint(word, List.of("context", "inv", "def", "package"));
      throw in.error(
          in.peek(0), "expected 'context' or a clause such as 'inv', not '" + word + "'" + hint);
    }
  }

  private static boolean resemblesContext(Token token) {
    return Spelling.hint(token.text(), List.of("context")).contains("did you mean");
  }

  /** A misspelt 'context' would leave its invariants to the class before it. */
  private boolean isStrayContext() {
    return boundaries.startsLine(in.index())
        && resemblesContext(in.peek(0))
        && in.peek(1).isName()
        && (in.peek(2).is("inv") || in.peek(4).is("inv"));
  }

  /** The tract names the metamodel, so of a class only the invariants are read. */
  private void modelWord() {
    if (UseModel.declaresClassifier(boundaries.tokens(), in.index())) {
      in.next();
      List<Token> name = List.of(in.next());
      try {
        context = new ContextLine(List.of(), name, classifier(name));
        contextError = Optional.empty();
      } catch (BadInputException e) {
        loseContext(name.get(0).name(), e);
      }
    } else if (boundaries.startsClause(in.index())
        && (in.peek(0).is("inv") || in.peek(0).is("existential") || context.member().isPresent())) {
      clause();
    } else {
      in.next();
    }
  }

  private void importLine() {
    Token keyword = in.next();
    if (in.peek(1).is(":")) {
      dropAlias(in.next().name());
      in.next();
    }
    Token imported = in.peek(0).kind() == Token.Kind.LITERAL ? in.next() : in.name();
    in.requireNoLexicalError(List.of(imported));
    String uri = imported.name().replaceFirst("(?s)^'(.*)'$", "$1");
    imports.accept(new Import(keyword.text(), uri, text.positions().apply(imported.offset())));
    while (in.accept("::") || in.accept("*")) {
      if (in.peek(-1).is("::") && in.peek(0).isName()) {
        in.next();
      }
    }
    in.accept(";");
  }

  /** An import's alias stands for a whole file, whose classes are in scope by their own names. */
  private void dropAlias(String alias) {
    List<Token> tokens = boundaries.tokens();
    boolean namesClass = !namespace.find(List.of(alias)).isEmpty();
    for (int i = tokens.size() - 3; i > in.index(); i--) {
      if (tokens.get(i).is(alias)
          && tokens.get(i + 1).is("::")
          && namespace.find(List.of(alias, tokens.get(i + 2).name())).isEmpty()
          && (!namesClass || !namespace.find(List.of(tokens.get(i + 2).name())).isEmpty())) {
        tokens.subList(i, i + 2).clear();
      }
    }
  }

  private void contextLine() {
    int start = in.index();
    try {
      context = context();
      contextError = Optional.empty();
    } catch (BadInputException e) {
      in.moveTo(start);
      in.rest();
      loseContext(in.peek(-1).name(), e);
      if (!boundaries.startsClause(in.index())) {
        declarations.add(new Declaration.Stray(text, namespace, type(), e));
      }
    }
  }

  private void loseContext(String name, BadInputException error) {
    Namespace.Named unknown =
        new Namespace.Named(Invariant.wholeModel(name), namespace.wholeModel().sides());
    context = new ContextLine(List.of(), List.of(), unknown);
    contextError = Optional.of(error);
  }

  private ContextLine context() {
    if (in.peek(0).is("(") || in.peek(0).is("<")) {
      throw in.error(in.peek(0), "a context cannot have type parameters");
    }
    List<Token> variables = new ArrayList<>();
    if (in.peek(1).is(":") || in.peek(1).is(",")) {
      do {
        variables.add(in.name());
      } while (in.accept(","));
      in.expect(":");
    } else if (in.peek(1).isName()
        && !boundaries.startsSection(in.index() + 1)
        && (in.peek(2).is("::") || boundaries.startsClause(in.index() + 2))) {
      variables.add(in.name());
    }
    List<Token> path = in.path();
    if (!in.peek(0).is("(")
        && !in.peek(0).is(":")
        && (path.size() == 1 || !in.peek(0).text().matches("derive|der|init"))) {
      return new ContextLine(variables, path, classifier(path));
    }
    if (path.size() < 3) {
      throw in.error(in.peek(0), "expected a clause such as 'inv' after the class");
    }
    Namespace.Named owner = classifier(path.subList(0, path.size() - 2));
    Optional<List<String>> parameters =
        parameters(false).map(all -> all.stream().map(Parameter::name).toList());
    if (in.accept(":") && !boundaries.startsSection(in.index())) {
      skipType();
    }
    return new ContextLine(
        variables, path, owner, Optional.of(path.get(path.size() - 1)), parameters);
  }

  /** The metamodel has the type. No more is skipped, or a misspelt clause would go with it. */
  private void skipType() {
    in.path();
    while (in.accept("(") || in.accept("[")) {
      in.until(")", "]");
      in.next();
    }
  }

  private Namespace.Named classifier(List<Token> path) {
    List<String> names = TokenLists.names(path);
    List<Namespace.Named> found = namespace.find(names);
    if (found.isEmpty()) {
      Optional<EClassifier> predefined = ClassLookup.predefined(names);
      if (predefined.isPresent()) {
        return new Namespace.Named(predefined.get(), namespace.wholeModel().sides());
      }
    }
    if (found.size() != 1) {
      throw in.error(path.get(0), namespace.whyNotFound(names));
    }
    return found.get(0);
  }

  private void clause() {
    boolean existential = in.accept("existential");
    boolean isStatic = in.accept("static");
    Token keyword = in.next();
    int start = in.index();
    String name = in.peek(0).kind() == Token.Kind.NAME ? in.next().name() : "";
    try {
      if (keyword.is("def")) {
        name = in.peek(0).is(":") ? in.peek(1).name() : name;
        helper(isStatic);
      } else if (keyword.is("pre")
          || keyword.is("post")
          || keyword.is("init") && !isOfDerivedFeature()) {
        in.rest();
        notes.accept(aboutBehaviour(text.positions().apply(keyword.offset()), keyword.text()));
      } else {
        rule(keyword, name, existential);
      }
    } catch (BadInputException e) {
      in.moveTo(start);
      in.rest();
      boolean isHelper = keyword.is("def");
      String defined = isHelper ? name : context.member().map(Token::name).orElse(name);
      declarations.add(
          keyword.is("inv")
              ? new Declaration.BrokenInvariant(text, namespace, type(), side(), name, e)
              : new Declaration.BrokenDefinition(text, namespace, type(), isHelper, defined, e));
    }
  }

  static String aboutBehaviour(Position position, String keyword) {
    return position + ": '" + keyword + "' describes behaviour, not a model, and is not checked";
  }

  private boolean isOfDerivedFeature() {
    return type() instanceof EClass owner
        && context
            .member()
            .map(name -> owner.getEStructuralFeature(name.name()))
            .filter(EStructuralFeature::isDerived)
            .isPresent();
  }

  /** An invariant, a derivation or a body. */
  private void rule(Token keyword, String name, boolean existential) {
    requireContext();
    Optional<List<Token>> message = Optional.empty();
    if (in.accept("(")) {
      message = Optional.of(in.until(")"));
      in.requireNoLexicalError(message.get());
      in.expect(")");
    }
    in.expect(":");
    List<Token> body = body(keyword);
    if (keyword.is("inv")) {
      if (context.member().isPresent()
          || !(type() instanceof EClass)
          || existential && context.path().isEmpty()) {
        throw in.error(keyword, "an invariant needs a class as its context");
      }
      invariant(name, message, body, existential);
    } else if (context.member().isEmpty()) {
      throw in.error(
          keyword, "'" + keyword.text() + "' needs a context such as Class::feature : Type");
    } else {
      ETypedElement member = context.resolveMember(text);
      if (keyword.is("body")
          && member instanceof EOperation operation
          && EmbeddedDeclarations.isInvariant(operation)) {
        invariant(member.getName(), message, body, false);
      } else {
        List<String> names = context.parameters().orElse(List.of());
        List<Token> bound = context.bind(body, false);
        declarations.add(
            new Declaration.Implementation(
                text, namespace, type(), member, names, keyword.is("init"), bound));
      }
    }
  }

  private void invariant(
      String name, Optional<List<Token>> message, List<Token> body, boolean existential) {
    in.requireNoLexicalError(body);
    if (context.named().sides().size() > 1) {
      throw in.error(
          context.path().get(0), namespace.whyNotFound(TokenLists.names(context.path())));
    }
    declarations.add(
        new Declaration.Invariant(
            text,
            namespace.near(type()),
            existential ? Invariant.wholeModel(type().getName()) : type(),
            side(),
            name,
            message
                .filter(given -> context.variables().size() < 2 && !existential)
                .map(given -> new Declaration.Message(text, context.bind(given, false))),
            context.bind(body, existential)));
  }

  private void helper(boolean isStatic) {
    requireContext();
    in.expect(":");
    if (in.peek(0).is("(") || in.peek(0).is("<")) {
      throw in.error(in.peek(0), "a 'def' cannot have type parameters");
    }
    Token name = in.name();
    if (context.path().isEmpty()) {
      throw in.error(name, "a 'def' needs a context such as 'context Class' before it");
    }
    Optional<List<Parameter>> parameters = parameters(true);
    List<Token> type = in.accept(":") && !in.peek(0).is("=") ? in.until("=") : List.of();
    in.requireNoLexicalError(List.of(name, in.peek(0)));
    in.expect("=");
    List<Token> body = body(name);
    in.requireNoLexicalError(body);
    declarations.add(
        new Declaration.Helper(
            text, namespace, type(), isStatic, name, parameters, type, context.bind(body, false)));
  }

  private void requireContext() {
    if (contextError.isPresent()) {
      throw contextError.get();
    }
  }

  /** In a context line, a parameter may have a type alone. */
  private Optional<List<Parameter>> parameters(boolean named) {
    if (!in.accept("(")) {
      return Optional.empty();
    }
    List<Parameter> parameters = new ArrayList<>();
    while (!in.accept(")")) {
      String name = "parameter " + parameters.size();
      if (named || in.peek(1).is(":")) {
        name = in.name().name();
        in.expect(":");
      }
      parameters.add(new Parameter(name, in.until(",", ")")));
      in.accept(",");
    }
    return Optional.of(parameters);
  }

  private List<Token> body(Token owner) {
    List<Token> body = in.rest();
    if (body.isEmpty()) {
      throw in.error(owner, "'" + owner.text() + "' has no expression");
    }
    return body;
  }

  private EClassifier type() {
    return context.named().type();
  }

  private Side side() {
    return context.named().sides().get(0);
  }
}
