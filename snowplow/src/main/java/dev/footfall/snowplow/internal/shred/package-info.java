/** Deduplicates enriched events, and splits their entities into tables. */
package dev.footfall.snowplow.internal.shred;
