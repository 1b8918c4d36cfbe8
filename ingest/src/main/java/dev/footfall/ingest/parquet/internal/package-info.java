/** Writes nested Parquet from rows that are already encoded. */
package dev.footfall.ingest.parquet.internal;
