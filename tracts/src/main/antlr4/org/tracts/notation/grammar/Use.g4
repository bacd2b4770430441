// The class models of USE. Of OCL and of behaviour it knows only where they end.
grammar Use;

model : importing* annotation* 'model' name (declaration | constraints)* EOF ;
importing : 'import' ('*' | group | name ('#' name)?) 'from' (STRING | QUOTED) ;
annotation : '@' name group ;
declaration : annotation* (enumeration | classifier | association) ;
enumeration : 'enum' name '{' literals+=name (',' literals+=name)* '}' ';'? ;
classifier
  : isAbstract='abstract'? kind=('class' | 'associationclass' | 'associationClass' | 'dataType' | 'signal')
    name ('<' parents+=name (',' parents+=name)*)?
    ('between' end end+)?
    ('attributes' attribute*)?
    ('operations' operation*)?
    ('constraints' invariant*)?
    ('statemachines' machine*)?
    whole=('aggregation' | 'composition')? 'end'
  ;
association : kind=('association' | 'aggregation' | 'composition') name 'between' end end+ 'end' ;
end : annotation* name '[' range (',' range)* ']' ('role' role=name)? modifier* ';'? ;
range : (lower=INT '..')? upper=(INT | '*') ;
modifier
  : kind=('ordered' | 'union')
  | kind=('subsets' | 'redefines') name
  | kind=('derive' | 'derived') group? '=' expression
  | kind='qualifier' group
  ;
attribute : annotation* name ':' type (how=('derive' | 'derived' | 'init') sign=(':' | '=') expression)? ';'? ;
operation : annotation* name parameters group? (':' type)? ('=' expression | block)? condition* ';'? ;
parameters : '(' (parameter (',' parameter)*)? ')' ;
parameter : name ':' type ;
type : name ('#' name | '(' (element=type | parameter (',' parameter)*) ')')? ;

constraints : 'constraints' (context | contract)* ;
context : 'context' (name (',' name)* ':')? name invariant* ;
contract : 'context' name '::' name parameters (':' type)? condition+ ;
invariant : annotation* existential='existential'? 'inv' name? ':' expression ;
condition : annotation* kind=('pre' | 'post') name? ':' expression ;

machine : 'psm' name ~('end' | UNCLOSED)* 'end' ;
block : ('begin' | 'do' | 'if') (block | ~('begin' | 'do' | 'if' | 'end' | 'endif' | UNCLOSED))* ('end' | 'endif') ;

// An expression goes on for as long as operators join its operands.
expression : operand (infix operand)* ;
operand
  : ('not' | '-' | '+' | '#' | 'if' | 'let')* (name | INT | REAL | STRING | '*' | group)
    (group | 'endif' | '@' 'pre')*
  ;
infix
  : '.' | '->' | '::' | '#' | ':' | ',' | '=' | '<>' | '<' | '>' | '<=' | '>=' | '+' | '-' | '*' | '/'
  | 'div' | 'mod' | 'and' | 'or' | 'xor' | 'implies' | 'then' | 'else' | 'in'
  ;
group : '(' inside ')' | '[' inside ']' | '{' inside '}' ;
inside : (group | ~('(' | ')' | '[' | ']' | '{' | '}' | 'context' | 'inv' | 'end' | UNCLOSED))* ;

name
  : NAME | 'class' | 'dataType' | 'signal' | 'association' | 'aggregation' | 'composition' | 'role' | 'union'
  | 'derive' | 'derived' | 'init' | 'qualifier' | 'import' | 'from' | 'model' | 'div' | 'mod'
  ;

NAME : [\p{L}_$] [\p{L}\p{M}\p{Nd}_]* ;
INT : [0-9]+ ;
REAL : INT ('.' INT)? [eE] [+-]? INT | INT '.' INT ;
STRING : '\'' ('\\' . | ~['\\])* '\'' ;
QUOTED : '"' ('\\' . | ~["\\])* '"' ;
COMMENT : (('--' | '//') ~[\r\n]* | '/*' .*? '*/') -> skip ;
// Takes the rest of the file, which would else be searched again from each such opening.
UNCLOSED
  : ('/*' (~'*' | '*'+ ~[*/])* '*'* | '\'' ('\\' . | ~['\\])* '\\'? | '"' ('\\' . | ~["\\])* '\\'?) EOF
  ;
SPACE : [\p{White_Space}\uFEFF]+ -> skip ;
OTHER : . ;
