/**
 * Graph algorithms. {@link org.tracts.graph.Graph} gives canonical forms and decides isomorphism;
 * beside it are union-find, reachability and strongly connected components.
 */
package org.tracts.graph;
