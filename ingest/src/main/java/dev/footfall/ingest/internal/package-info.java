/**
 * The work of {@code ingest}: turns many tenants' XDM messages into Parquet files for their lakes,
 * and bad ones into dead letters.
 */
package dev.footfall.ingest.internal;
