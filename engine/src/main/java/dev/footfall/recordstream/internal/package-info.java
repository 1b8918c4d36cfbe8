/**
 * Streams that turn a topic's records into files with no need of event time, as {@code enrich} and
 * {@code ingest} do. They share the plans, claims and publishing of the stream package.
 */
package dev.footfall.recordstream.internal;
