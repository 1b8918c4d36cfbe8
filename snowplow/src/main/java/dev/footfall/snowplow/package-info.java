/**
 * Snowplow's pipeline as transforms: load collector payloads, adapt, enrich, deduplicate and shred.
 */
package dev.footfall.snowplow;
