package dev.footfall.ingest.parquet.internal;

import java.util.List;

/**
 * A field of a nested table, or the table itself. Any field may be null.
 *
 * @param children a group's fields, or the one element of a list or value of a map
 */
public record Shape(String name, Kind kind, List<Shape> children) {
  public static Shape leaf(String name, Kind kind) {
    return new Shape(name, kind, List.of());
  }
}
