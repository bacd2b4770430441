/**
 * The stages from a tract to its reports: plan, draw, run, judge, estimate, diagnose, report. Front
 * ends call {@link org.tracts.pipeline.Pipeline}, and {@link org.tracts.pipeline.ShardRun#run} has
 * the stages in order.
 */
package org.tracts.pipeline;
