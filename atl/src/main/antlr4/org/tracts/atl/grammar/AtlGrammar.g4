// ATL. Multiple inheritance is parsed only so that it can be refused by name.
grammar AtlGrammar;

// An `if` that starts an if statement; the parser's subclass tells it from an if expression.
tokens { STATEMENT_IF }

unit : header ('uses' used+=name ';')* (helper | atlRule)* EOF ;

header
  : kind='module' name ';' 'create' outputs+=model (',' outputs+=model)*
    link=('from' | 'refining') inputs+=model (',' inputs+=model)* ';'
  | kind='library' name ';'
  | kind='query' name '=' expr ';'
  ;

model : name ':' name ;

helper : 'helper' ('context' owner=type)? 'def' ':' name parameters? ':' result=type '=' expr ';' ;

parameters : '(' (parameter (',' parameter)*)? ')' ;

parameter : name ':' type ;

variable : name ':' type '=' expr ;

atlRule
  : modifiers+=('nodefault' | 'abstract' | 'refining' | 'unique' | 'lazy' | 'entrypoint' | 'endpoint')*
    'rule' name
    ( parameters '{'
    | ('extends' parents+=word (',' parents+=word)*)? '{' 'from' source (',' source)* ('(' guard=expr ')')?
    )
    ('using' '{' (variable ';')* '}')?
    (to='to' drop? (target (',' target)*)?)?
    ('do' block)?
    '}'
  ;

drop : 'drop' ;

source : name ':' type ('in' models+=word (',' models+=word)*)? ;

target
  : name ':'
    ( classType ('in' into=word)?
    | 'distinct' classType 'foreach' '(' iterator=word 'in' collection=expr ')'
    )
    ('mapsTo' mapped=word)?
    ('->' '(' (reverse+=expr (',' reverse+=expr)*)? ')')?
    ('(' (binding (',' binding)*)? ')')?
  ;

binding : word arrow=('<-' | '<:=') expr ;

block : '{' statement* '}' ;

branch : block | statement ;

statement
  : STATEMENT_IF '(' expr ')' branch ('else' branch)?      # ifStatement
  | 'for' '(' name 'in' expr ')' block                     # forStatement
  | expr (arrow=('<-' | '<:=') expr)? ';'                  # simpleStatement
  ;

// Unlike OCL, ATL gives `and`, `or`, `xor` and `implies` one precedence, and likewise all comparisons.
expr
  : expr '.' word arguments?                                              # member
  | expr '->' 'iterate' '(' iterators ';' variable '|' expr ')'           # iterate
  | expr '->' name '(' iterators '|' expr ')'                             # loop
  | expr '->' name arguments                                              # arrowCall
  | op=('not' | '-') expr                                                 # unary
  | expr op=('*' | '/' | 'div' | 'mod') expr                              # binary
  | expr op=('+' | '-') expr                                              # binary
  | expr op=('=' | '<>' | '<' | '<=' | '>' | '>=') expr                   # binary
  | expr op=('and' | 'or' | 'xor' | 'implies') expr                       # binary
  | 'let' variable 'in' expr                                              # let
  | 'if' expr 'then' expr 'else' expr 'endif'                             # conditional
  | '(' expr ')'                                                          # parenthesized
  | kind=('Sequence' | 'Set' | 'OrderedSet' | 'Bag') '{' (expr (',' expr)*)? '}'  # collectionLiteral
  | 'Map' '{' (entry (',' entry)*)? '}'                                   # mapLiteral
  | 'Tuple' '{' (part (',' part)*)? '}'                                   # tupleLiteral
  | '#' word                                                              # enumLiteral
  | value=(STRING | INTEGER | REAL | 'true' | 'false' | 'OclUndefined')   # literal
  | type                                                                  # typeLiteral
  | name                                                                  # reference
  ;

arguments : '(' (expr (',' expr)*)? ')' ;

iterators : name (',' name)* ;

entry : '(' expr ',' expr ')' ;

part : word (':' type)? '=' expr ;

type
  : classType
  | kind=('OclAny' | 'OclType' | 'Boolean' | 'Integer' | 'Real' | 'String')
  | kind=('Collection' | 'Sequence' | 'Set' | 'OrderedSet' | 'Bag') '(' type ')'
  | kind='Map' '(' type ',' type ')'
  | kind='TupleType' '(' (word ':' type (',' word ':' type)*)? ')'
  ;

classType : name '!' word ;

// Modules older than these keywords use them as names.
name : NAME | QUOTED_NAME | 'drop' | 'endpoint' | 'nodefault' | 'super' ;

word
  : name | 'module' | 'library' | 'query' | 'create' | 'from' | 'refining' | 'uses' | 'helper'
  | 'context' | 'def' | 'abstract' | 'unique' | 'lazy' | 'entrypoint' | 'rule' | 'extends' | 'using'
  | 'to' | 'do' | 'in' | 'distinct' | 'foreach' | 'mapsTo' | 'if' | 'then' | 'else' | 'endif' | 'for'
  | 'iterate' | 'not' | 'div' | 'mod' | 'and' | 'or' | 'xor' | 'implies' | 'let' | 'true' | 'false' | 'OclUndefined' | 'OclAny' | 'OclType' | 'Boolean' | 'Integer' | 'Real' | 'String'
  | 'Collection' | 'Sequence' | 'Set' | 'OrderedSet' | 'Bag' | 'Map' | 'Tuple' | 'TupleType'
  ;

NAME : LETTER (LETTER | [0-9] | '::')* ;
QUOTED_NAME : OPEN_NAME '"' ;
STRING : OPEN_STRING '\'' ;
// Takes the rest of the text, so that it is not scanned again for each later quote.
UNCLOSED : OPEN_NAME | OPEN_STRING ;
REAL : [0-9]+ '.' [0-9]+ ;
INTEGER : [0-9]+ ;
COMMENT : '--' ~[\r\n]* -> skip ;
SPACE : [ \t\r\n\f\uFEFF]+ -> skip ;
STRAY : . ;

fragment LETTER : [a-zA-Z_\u00C0-\u00D6\u00D8-\u00F6\u00F8-\u00FF] ;
fragment OPEN_NAME : '"' ('\\' . | ~["\\])* ;
fragment OPEN_STRING : '\'' ('\\' . | ~['\\])* ;
