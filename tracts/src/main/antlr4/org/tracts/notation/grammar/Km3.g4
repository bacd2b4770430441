// KM3, the notation of the ATL Zoo's metamodels. A keyword needs no quotes where a name must stand.
grammar Km3;

metamodel : pack+ EOF ;
pack : 'package' name '{' (pack | classifier)* '}' ;
classifier
  : 'datatype' name ';'                                                             # dataType
  | 'enumeration' name '{' literal* '}'                                             # enumeration
  | isAbstract='abstract'? 'class' name ('extends' path (',' path)*)?
    '{' (feature | operation)* '}'                                                  # modelClass
  ;
literal : 'literal' name ';' ;
feature
  : kind=('attribute' | 'reference') name bounds? flags+=('ordered' | 'unique' | 'container')*
    subsets? ':' path opposite? ';'
  ;
bounds : '[' (lower=INT '-')? upper=(INT | '*') ']' ;
subsets : 'subsets' name (',' name)* ;
opposite : 'oppositeOf' name ;
operation : 'operation' name '(' (parameter (',' parameter)*)? ')' (':' path)? ';' ;
parameter : name ':' path ;
path : name ('::' name)* ;
name
  : NAME | QUOTED | 'package' | 'datatype' | 'enumeration' | 'abstract' | 'class' | 'extends' | 'literal'
  | 'attribute' | 'reference' | 'ordered' | 'unique' | 'container' | 'subsets' | 'oppositeOf' | 'operation'
  ;

NAME : [\p{L}_] [\p{L}\p{M}\p{Nd}_]* ;
QUOTED : '"' ('\\' (~[u\r\n] | 'u' HEX HEX HEX HEX) | ~["\\\r\n])* '"' ;
UNCLOSED : '"' ;
INT : [0-9]+ ;
COMMENT : '--' ~[\r\n]* -> channel(HIDDEN) ;
SPACE : [\p{White_Space}\uFEFF]+ -> skip ;
OTHER : . ;
fragment HEX : [0-9a-fA-F] ;
