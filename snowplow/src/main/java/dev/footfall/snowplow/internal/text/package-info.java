/** Parses addresses, queries, times and JSON exactly as Snowplow does. */
package dev.footfall.snowplow.internal.text;
