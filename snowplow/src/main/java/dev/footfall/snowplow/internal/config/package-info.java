/** Reads enrichments' settings and the databases that they name. */
package dev.footfall.snowplow.internal.config;
