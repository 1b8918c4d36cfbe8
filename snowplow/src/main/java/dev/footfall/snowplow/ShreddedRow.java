package dev.footfall.snowplow;

/**
 * A line of a shredded table.
 *
 * @param table its folder: {@code vendor=V/name=N/format=F/model=M}
 * @param line TSV in the atomic table, and JSON in an entity's
 */
public record ShreddedRow(String table, String line) {}
