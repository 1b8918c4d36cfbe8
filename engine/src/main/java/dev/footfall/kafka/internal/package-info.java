/**
 * Reads topics as batches of records, and tells event time from the records themselves, so that the
 * same offsets always give the same watermarks.
 */
package dev.footfall.kafka.internal;
