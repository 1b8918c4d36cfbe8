package dev.footfall.testing.internal.traffic;

import dev.footfall.testing.Row;

/** A row beside its time, which spares parsing it back. */
record TimedRow(long millis, Row row) {}
