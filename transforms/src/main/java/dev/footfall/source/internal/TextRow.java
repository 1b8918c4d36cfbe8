package dev.footfall.source.internal;

/** A line, or a record, as a row. */
public record TextRow(long line, String text) implements RawRow {}
