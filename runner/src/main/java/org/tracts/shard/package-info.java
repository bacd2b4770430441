/**
 * The folders of a job that is split over processes. {@link org.tracts.shard.ShardFolder} writes
 * one, and {@link org.tracts.shard.Shards} checks that a set of them is whole and current.
 */
package org.tracts.shard;
