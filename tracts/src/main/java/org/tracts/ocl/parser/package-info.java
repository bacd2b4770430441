/**
 * Lexes, parses and types one OCL expression, by rewriting Pivot and USE syntax for Eclipse's
 * classic parser. Start at {@link org.tracts.ocl.parser.ExpressionParser}.
 */
package org.tracts.ocl.parser;
