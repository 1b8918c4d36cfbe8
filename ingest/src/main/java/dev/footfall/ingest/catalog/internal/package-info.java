/** Keeps the record of each tenant's datasets and their schemas. */
package dev.footfall.ingest.catalog.internal;
