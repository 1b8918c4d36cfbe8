/** Reads XDM schemas, and puts their parts together into a table's fields. */
package dev.footfall.ingest.schema.internal;
