/** Builds bad rows, in Snowplow's own shapes. */
package dev.footfall.snowplow.internal.bad;
