/** Encodes the library's Snowplow records. */
package dev.footfall.snowplow.internal.coder;
