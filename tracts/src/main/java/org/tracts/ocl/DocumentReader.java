package org.tracts.ocl;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.ETypedElement;
import org.tracts.input.BadInputException;
import org.tracts.input.Spelling;
import org.tracts.ocl.Declaration.Parameter;

/**
 * Splits a file of Complete OCL or USE constraints into declarations. It finds where each
 * expression ends, and leaves the expression itself to Eclipse OCL.
 */
final class DocumentReader {
  private static final Set<String> CLAUSES =
      Set.of("inv", "def", "derive", "der", "body", "init", "pre", "post");

  private static final Set<String> IMPORTS = Set.of("import", "include", "library");

  private final OclText text;
  private final Namespace namespace;
  private final Consumer<String> notes;
  private final Consumer<Import> imports;
  private final List<Token> tokens;
  private final List<Declaration> declarations = new ArrayList<>();
  private List<String> pack = List.of();
  private int at;

  /** Whether this is a whole USE file, with the classes and associations of its model. */
  private final boolean model;

  /** In such a file, the name of the class that is being declared. */
  private List<Token> declared = List.of();

  /** A context line: USE's variables, the class, and the member that it names, if any. */
  private record Context(
      List<Token> variables,
      List<Token> path,
      Namespace.Named named,
      Optional<Supplier<ETypedElement>> member,
      List<String> parameters) {}

  private DocumentReader(
      OclText text, Namespace namespace, Consumer<String> notes, Consumer<Import> imports) {
    this.imports = imports;
    this.text = text;
    this.namespace = namespace;
    this.notes = notes;
    this.tokens = text.tokens();
    this.model = UseModel.isOne(tokens);
  }

  static List<Declaration> read(
      OclText text, Namespace namespace, Consumer<String> notes, Consumer<Import> imports) {
    DocumentReader reader = new DocumentReader(text, namespace, notes, imports);
    while (reader.at < reader.tokens.size()) {
      reader.section();
    }
    return reader.declarations;
  }

  private void section() {
    if (model && !peek(0).is("context")) {
      modelWord();
    } else if (IMPORTS.stream().anyMatch(peek(0)::is)) {
      importLine();
    } else if (accept("package")) {
      pack = names(path());
    } else if (accept("endpackage")) {
      pack = List.of();
    } else if (accept("context")) {
      Context context = context();
      for (at = UseModel.annotationEnd(tokens, at);
          startsClause(at);
          at = UseModel.annotationEnd(tokens, at)) {
        clause(context);
      }
    } else if (UseModel.annotationEnd(tokens, at) > at) {
      at = UseModel.annotationEnd(tokens, at);
    } else if (!accept("constraints")) {
      throw error(
          peek(0),
          "expected 'context' or a clause such as 'inv', not '"
              + peek(0).text()
              + "'"
              + Spelling.hint(peek(0).text(), List.of("context", "inv", "def", "package")));
    }
  }

  /** The tract names the metamodel, so of a class only the invariants are read. */
  private void modelWord() {
    if (UseModel.declaresClassifier(tokens, at)) {
      declared = List.of(peek(1));
    }
    if ((peek(0).is("inv") || peek(0).is("existential"))
        && !declared.isEmpty()
        && startsClause(at)) {
      clause(new Context(List.of(), declared, classifier(declared), Optional.empty(), List.of()));
    } else {
      at++;
    }
  }

  private void importLine() {
    Token keyword = next();
    if (peek(1).is(":")) {
      dropAlias(next().name());
      next();
    }
    Token imported = peek(0).kind() == Token.Kind.LITERAL ? next() : name();
    imports.accept(
        new Import(
            keyword.text(),
            imported.name().replaceFirst("(?s)^'(.*)'$", "$1"),
            text.positions().apply(imported.offset())));
    while (accept("::") || accept("*")) {
      at += peek(0).isName() && !startsSection(at) ? 1 : 0;
    }
    accept(";");
  }

  /** An import's alias stands for a whole file, whose classes are in scope by their own names. */
  private void dropAlias(String alias) {
    for (int i = tokens.size() - 3; i > at; i--) {
      if (tokens.get(i).is(alias)
          && tokens.get(i + 1).is("::")
          && namespace.find(List.of(alias, tokens.get(i + 2).name())).isEmpty()) {
        tokens.subList(i, i + 2).clear();
      }
    }
  }

  private Context context() {
    List<Token> variables = new ArrayList<>();
    if (peek(1).is(":") || peek(1).is(",")) {
      do {
        variables.add(name());
      } while (accept(","));
      expect(":");
    }
    List<Token> path = path();
    if (!peek(0).is("(")
        && !peek(0).is(":")
        && (path.size() == 1 || !peek(0).text().matches("derive|der|init"))) {
      return new Context(variables, path, classifier(path), Optional.empty(), List.of());
    }
    if (path.size() < 3) {
      throw error(peek(0), "expected a clause such as 'inv' after the class");
    }
    Token name = path.get(path.size() - 1);
    Namespace.Named owner = classifier(path.subList(0, path.size() - 2));
    Optional<List<Parameter>> parameters = parameters();
    if (accept(":") && !startsSection(at)) {
      skipType();
    }
    List<String> names = parameters.orElse(List.of()).stream().map(Parameter::name).toList();
    return new Context(
        variables, path, owner, Optional.of(() -> member(owner.type(), name, parameters)), names);
  }

  /** The metamodel has the type. No more is skipped, or a misspelt clause would go with it. */
  private void skipType() {
    path();
    while (peek(0).is("(") || peek(0).is("[")) {
      next();
      until(() -> peek(0).closes());
      next();
    }
  }

  private ETypedElement member(
      EClassifier owner, Token name, Optional<List<Parameter>> parameters) {
    List<ETypedElement> members = new ArrayList<>();
    if (owner instanceof EClass type) {
      members.addAll(
          parameters.isEmpty() ? type.getEAllStructuralFeatures() : type.getEAllOperations());
    }
    return members.stream()
        .filter(member -> name.name().equals(member.getName()))
        .filter(
            m ->
                !(m instanceof EOperation o)
                    || o.getEParameters().size() == parameters.orElseThrow().size())
        .reduce((inherited, own) -> own)
        .orElseThrow(
            () ->
                error(
                    name,
                    owner.getName()
                        + " has no such "
                        + (parameters.isEmpty() ? "feature" : "operation")
                        + " as '"
                        + name.name()
                        + "'"
                        + Spelling.hint(
                            name.name(), members.stream().map(ETypedElement::getName).toList())));
  }

  private Namespace.Named classifier(List<Token> path) {
    List<String> names = names(path);
    List<Namespace.Named> found =
        namespace.find(Stream.concat(pack.stream(), names.stream()).toList());
    found = found.isEmpty() ? namespace.find(names) : found;
    if (found.isEmpty() && names.size() == 1) {
      Optional<EClassifier> predefined = Names.predefined(names.get(0));
      if (predefined.isPresent()) {
        return new Namespace.Named(predefined.get(), List.of());
      }
    }
    if (found.size() != 1) {
      throw error(path.get(0), namespace.complaint(names));
    }
    return found.get(0);
  }

  private void clause(Context context) {
    boolean existential = accept("existential");
    accept("static");
    Token keyword = next();
    EClassifier type = context.named().type();
    if (keyword.is("def")) {
      helper(context);
      return;
    }
    String name = peek(0).isName() ? next().name() : "";
    Optional<List<Token>> message = Optional.empty();
    if (accept("(")) {
      message = Optional.of(until(() -> peek(0).is(")")));
      expect(")");
    }
    expect(":");
    List<Token> body = body(keyword);
    boolean behaviour = keyword.text().matches("pre|post");
    ETypedElement member = behaviour ? null : context.member().map(Supplier::get).orElse(null);
    boolean implementsInvariant =
        keyword.is("body")
            && member instanceof EOperation operation
            && Annotations.isInvariant(operation);
    if (keyword.is("inv") || implementsInvariant) {
      if (member != null && !implementsInvariant || !(type instanceof EClass)) {
        throw error(keyword, "an invariant needs a class as its context");
      }
      if (context.named().sides().size() > 1) {
        throw error(context.path().get(0), namespace.complaint(names(context.path())));
      }
      declarations.add(
          new Declaration.Invariant(
              text,
              existential ? Invariant.wholeModel(type.getName()) : type,
              context.named().sides().get(0),
              implementsInvariant ? member.getName() : name,
              message
                  .filter(m -> context.variables().size() < 2 && !existential)
                  .map(m -> new Declaration.Message(text, bind(context, m, false))),
              bind(context, body, existential)));
    } else if (context.member().isEmpty()) {
      throw error(
          keyword, "'" + keyword.text() + "' needs a context such as Class::feature : Type");
    } else if (keyword.text().matches("derive|der|body")) {
      declarations.add(
          new Declaration.Implementation(text, type, member, context.parameters(), body));
    } else {
      notes.accept(
          text.positions().apply(keyword.offset())
              + ": '"
              + keyword.text()
              + "' describes behaviour, not a model, and is not checked");
    }
  }

  private void helper(Context context) {
    if (peek(0).isName()) {
      next();
    }
    expect(":");
    Token name = name();
    Optional<List<Parameter>> parameters = parameters();
    List<Token> type = accept(":") ? until(() -> peek(0).is("=")) : List.of();
    expect("=");
    declarations.add(
        new Declaration.Helper(
            text,
            context.named().type(),
            name,
            parameters,
            type,
            bind(context, body(name), false)));
  }

  /** Spells out what USE's context variables and its existential invariants mean. */
  private static List<Token> bind(Context context, List<Token> body, boolean existential) {
    Token first = body.get(0);
    // An existential invariant has no self of its own.
    UnaryOperator<Token> rename =
        token -> existential && token.is("self") ? token.with("self_") : token;
    List<Token> bound = body.stream().map(rename).toList();
    List<Token> variables =
        existential && context.variables().isEmpty()
            ? List.of(first.with("self"))
            : context.variables();
    for (int i = variables.size() - 1; i >= 0; i--) {
      List<Token> head = new ArrayList<>();
      Token variable = rename.apply(variables.get(i));
      if (i > 0 || existential) {
        head.addAll(context.path());
        head.addAll(
            Tokens.of(first, ". allInstances ( ) -> " + (existential ? "exists (" : "forAll (")));
        boolean implicit =
            context.variables().isEmpty() && body.stream().noneMatch(token -> token.is("self"));
        head.addAll(implicit ? List.of() : List.of(variable, first.with("|")));
      } else if (variable.is("self")) {
        continue;
      } else {
        head.addAll(List.of(first.with("("), first.with("let"), variable));
        head.addAll(Tokens.of(first, "= self in"));
      }
      head.addAll(bound);
      head.add(body.get(body.size() - 1).with(")"));
      bound = head;
    }
    return bound;
  }

  private Optional<List<Parameter>> parameters() {
    if (!accept("(")) {
      return Optional.empty();
    }
    List<Parameter> parameters = new ArrayList<>();
    while (!accept(")")) {
      String name = name().name();
      expect(":");
      parameters.add(new Parameter(name, until(() -> peek(0).is(",") || peek(0).is(")"))));
      accept(",");
    }
    return Optional.of(parameters);
  }

  private List<Token> body(Token owner) {
    int start = at;
    while (at < tokens.size() && !startsSection(at)) {
      at++;
    }
    int end = at > start && tokens.get(at - 1).is(";") ? at - 1 : at;
    if (end == start) {
      throw error(owner, "'" + owner.text() + "' has no expression");
    }
    return tokens.subList(start, end);
  }

  /** The tokens up to the first, outside all brackets, at which {@code done} holds. */
  private List<Token> until(BooleanSupplier done) {
    int start = at;
    for (int depth = 0; at < tokens.size() && (depth > 0 || !done.getAsBoolean()); ) {
      Token token = next();
      depth += token.opens() ? 1 : token.closes() ? -1 : 0;
    }
    if (at == start) {
      throw error(peek(0), "expected a type or an expression here");
    }
    return tokens.subList(start, at);
  }

  /** Features may be called {@code context} or {@code body}, so the neighbours decide. */
  private boolean startsSection(int index) {
    Token token = peek(index - at);
    boolean named = peek(index - at + 1).isName();
    int alias = named && peek(index - at + 2).is(":") ? 2 : 0;
    boolean imported =
        IMPORTS.stream().anyMatch(token::is)
            && peek(index - at + alias + 1).kind() == Token.Kind.LITERAL
            && (alias == 0 || !CLAUSES.contains(peek(index - at + 1).text()));
    return startsClause(index)
        || UseModel.endsExpression(tokens, index, model)
        || !continuesExpression(index)
            && (token.is("endpackage")
                || imported
                || (token.is("context") || token.is("package")) && named);
  }

  private boolean startsClause(int index) {
    int skip = peek(index - at).is("static") || peek(index - at).is("existential") ? 1 : 0;
    Token keyword = peek(index - at + skip);
    Token after = peek(index - at + skip + 1);
    return keyword.kind() == Token.Kind.NAME
        && CLAUSES.contains(keyword.text())
        && !continuesExpression(index)
        && (after.is(":") || after.isName() || keyword.is("inv"));
  }

  private boolean continuesExpression(int index) {
    return index > 0
        && Stream.of(".", "?.", "->", "::", "let", "(", "{", ",")
            .anyMatch(tokens.get(index - 1)::is);
  }

  /** A qualified name, with its {@code ::} tokens. */
  private List<Token> path() {
    int start = at;
    do {
      name();
    } while (accept("::"));
    return tokens.subList(start, at);
  }

  private static List<String> names(List<Token> path) {
    return path.stream().filter(token -> !token.is("::")).map(Token::name).toList();
  }

  private Token name() {
    if (!peek(0).isName()) {
      throw error(peek(0), "expected a name, not '" + peek(0).text() + "'");
    }
    return next();
  }

  private void expect(String word) {
    if (!accept(word)) {
      throw error(peek(0), "expected '" + word + "', not '" + peek(0).text() + "'");
    }
  }

  private boolean accept(String word) {
    boolean found = peek(0).is(word);
    at += found ? 1 : 0;
    return found;
  }

  private Token next() {
    Token token = peek(0);
    at++;
    return token;
  }

  private Token peek(int ahead) {
    return at + ahead < tokens.size()
        ? tokens.get(at + ahead)
        : new Token(
            Token.Kind.SYMBOL,
            "the end of the file",
            text.text().stripTrailing().length(),
            Token.Mark.NONE);
  }

  private BadInputException error(Token token, String message) {
    return text.error(token.offset(), message);
  }
}
