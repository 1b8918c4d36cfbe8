/** Runs {@code ingest} on files: finds the messages that are new, and commits each run. */
package dev.footfall.ingest.file.internal;
