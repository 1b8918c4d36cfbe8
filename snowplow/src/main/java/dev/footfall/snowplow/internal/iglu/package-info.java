/** Finds Iglu schemas, and validates self-describing JSON against them. */
package dev.footfall.snowplow.internal.iglu;
