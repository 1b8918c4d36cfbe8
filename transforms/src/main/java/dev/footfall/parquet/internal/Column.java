package dev.footfall.parquet.internal;

import java.io.Serializable;

/** A column of a table. */
public record Column(String name, ColumnType type) implements Serializable {}
