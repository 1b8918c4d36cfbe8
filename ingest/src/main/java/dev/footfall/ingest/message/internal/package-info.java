/** Parses a message, finds where it belongs, and checks its values against their schema. */
package dev.footfall.ingest.message.internal;
