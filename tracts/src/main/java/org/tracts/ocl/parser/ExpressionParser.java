package org.tracts.ocl.parser;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.ETypedElement;
import org.eclipse.ocl.ecore.CollectionType;
import org.eclipse.ocl.util.TypeUtil;
import org.tracts.input.BadInputException;
import org.tracts.model.Metamodel;
import org.tracts.ocl.Definition;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Dialect;
import org.tracts.ocl.Expression;
import org.tracts.ocl.OclText;
import org.tracts.ocl.Side;

/** Parses and type-checks the expressions of a tract, among the helpers that it has so far. */
public final class ExpressionParser {
  private final Map<Side, Metamodel> sides;
  private final Definitions definitions;
  private final ClassLookup root;
  private final StaticHelpers statics = new StaticHelpers();
  private final Set<String> members = new HashSet<>();
  private final List<Expression> parsed = new ArrayList<>();

  /** Defines the opposites that the expression in hand is the first to name. */
  private final Deque<Runnable> owed = new ArrayDeque<>();

  public ExpressionParser(Map<Side, Metamodel> sides, Definitions definitions) {
    this.sides = sides;
    this.definitions = definitions;
    this.root = new ClassLookup(sides, new Opposites(sides, this::declare));
    for (Metamodel metamodel : sides.values()) {
      for (EClass type : metamodel.classes()) {
        type.getEStructuralFeatures().forEach(feature -> members.add(feature.getName()));
        type.getEOperations().forEach(operation -> members.add(operation.getName()));
      }
    }
  }

  public ClassLookup root() {
    return root;
  }

  public StaticHelpers statics() {
    return statics;
  }

  /** Keeps a helper's name from being taken for one of a dialect's own. */
  public void reserve(String name) {
    members.add(name);
  }

  public List<Expression> parsed() {
    return parsed;
  }

  public Namespace namespace(Side side) {
    return Namespace.of(side, sides.get(side));
  }

  public ClassLookup lookup(Namespace namespace, EClassifier context) {
    return new ClassLookup(root, namespace, context);
  }

  public Expression parse(OclText text, List<Token> tokens, ClassLookup lookup) {
    TokenizedText.requireNoLexicalError(text, tokens);
    ClassNames settled = new ClassNames(tokens, lookup.namespace(), statics);
    Function<String, Token> firstUse =
        name ->
            tokens.stream()
                .filter(one -> one.name().equals(name))
                .findFirst()
                .orElse(tokens.get(0));
    lookup.expect(settled.values(), name -> text.positions().apply(firstUse.apply(name).offset()));
    List<Token> classic =
        DialectRewriter.toClassic(text, settled.tokens(), lookup.namespace(), members);
    String words = tokens.stream().map(Token::text).collect(Collectors.joining(" "));
    Expression expression = new Expression(Analyzer.parse(text, classic, lookup), text, words);
    parsed.add(expression);
    while (!owed.isEmpty()) {
      owed.remove().run();
    }
    return expression;
  }

  /** The type that these tokens name. */
  public EClassifier type(OclText text, List<Token> type, Namespace namespace) {
    List<Token> probe = new ArrayList<>(TokenLists.of(type.get(0), "let probe :"));
    probe.addAll(type);
    probe.addAll(TokenLists.of(type.get(type.size() - 1), "= null in probe"));
    return parse(text, probe, lookup(namespace, namespace.wholeModel().type())).tree().getType();
  }

  public EClassifier type(ETypedElement element) {
    return TypeUtil.resolveType(root, root.getUMLReflection().getOCLType(element));
  }

  public boolean isBoolean(EClassifier type) {
    return TypeUtil.compatibleTypeMatch(root, type, root.getOCLStandardLibrary().getBoolean());
  }

  public void requireType(ETypedElement member, Expression body) {
    EClassifier wanted = type(member);
    EClassifier given = body.tree().getType();
    if (member.getEType() != null
        && !TypeUtil.compatibleTypeMatch(root, given, wanted)
        && !elementsConform(given, wanted)) {
      throw new BadInputException(
          body.position(),
          "'%s' is declared %s, but this is %s"
              .formatted(member.getName(), wanted.getName(), given.getName()));
    }
  }

  /** A collection of one kind may define a feature of another; the evaluator converts it. */
  private boolean elementsConform(EClassifier one, EClassifier other) {
    return one instanceof CollectionType given
        && other instanceof CollectionType wanted
        && TypeUtil.compatibleTypeMatch(root, given.getElementType(), wanted.getElementType());
  }

  /** The property has a name that no OCL writes, so that it neither hides nor overrides another. */
  private EStructuralFeature declare(Opposites.End end) {
    EReference reference = end.reference();
    EClass from = reference.getEContainingClass();
    EClass owner = reference.getEReferenceType();
    Namespace namespace = namespace(end.side());
    List<String> path = namespace.fullPath(new Namespace.Named(from, List.of(end.side())));
    EClassifier type =
        end.kind().map(kind -> new TypeLattice(root).collection(kind, from)).orElse(from);
    String name = "opposite of " + String.join("::", path) + "." + reference.getName();
    EStructuralFeature property = BuiltInProperties.property(owner, name, type, root, definitions);
    if (end.isBuiltIn()) {
      definitions.add(property, owner, new Definition.HiddenOpposite(reference));
    } else {
      String ocl = end.definition(path.stream().collect(Collectors.joining("'::_'", "_'", "'")));
      OclText placed = new OclText(ocl, offset -> Metamodel.position(reference), Dialect.PIVOT);
      owed.add(
          () -> {
            Expression body =
                parse(placed, TokenizedText.strictly(placed), lookup(namespace, owner));
            definitions.add(property, owner, new Definition.Body(owner, List.of(), body));
          });
    }
    return property;
  }
}
