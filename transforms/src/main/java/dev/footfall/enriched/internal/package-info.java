/**
 * Reads Snowplow's enriched events, as the lines that Enrich writes or as a warehouse's export, and
 * lists their columns.
 */
package dev.footfall.enriched.internal;
