/**
 * Runs transformations of any engines one after the other, in one worker. Start at {@link
 * org.tracts.engine.chain.ChainEngine}.
 */
package org.tracts.engine.chain;
