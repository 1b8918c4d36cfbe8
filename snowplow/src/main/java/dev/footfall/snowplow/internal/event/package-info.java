/** Fills an enriched event's columns from a tracker's parameters, and reads and writes its line. */
package dev.footfall.snowplow.internal.event;
