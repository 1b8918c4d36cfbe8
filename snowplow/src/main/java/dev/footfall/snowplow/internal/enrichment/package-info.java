/** The enrichments, and the masking of personal data. */
package dev.footfall.snowplow.internal.enrichment;
