/** The work of {@code enrich}, on files and on topics. */
package dev.footfall.snowplow.internal.job;
