/** Tenants, and the delivery of published files to each one's own storage. */
package dev.footfall.ingest.lake.internal;
