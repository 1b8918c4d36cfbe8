/**
 * Reads Google Analytics 4's BigQuery export, in Parquet, Avro or JSON, as events. It also chooses
 * among several exports of one day, so that the day counts once.
 */
package dev.footfall.ga4.internal;
