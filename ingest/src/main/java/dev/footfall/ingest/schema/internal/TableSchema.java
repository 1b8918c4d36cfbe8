package dev.footfall.ingest.schema.internal;

import dev.footfall.ingest.parquet.internal.Kind;
import dev.footfall.ingest.parquet.internal.Shape;
import java.util.ArrayList;
import java.util.List;

/** A schema that is put together, and the table that its records make. */
public final class TableSchema {
  /** The last column, which holds what the schema does not declare. */
  public static final String UNDECLARED = "_undeclared";

  /** The name of the folders' partition, which readers would put in place of a column. */
  private static final String PARTITION = "date";

  private final Field record;

  TableSchema(Field record) {
    if (record.find(UNDECLARED) != null) {
      throw new BadSchemaException(
          "it declares " + UNDECLARED + ", which is the name of Footfall's own column");
    }
    this.record = record;
  }

  public Field record() {
    return record;
  }

  /** The same for all schemas that have the same {@link #shape}. */
  public String layoutId() {
    return record.digest();
  }

  /** The table's columns: the record's fields, and then {@link #UNDECLARED}. */
  public Shape shape() {
    List<Shape> columns = new ArrayList<>();
    for (Field field : record.children()) {
      Shape shape = field.shape();
      String name = shape.name();
      if (name.equalsIgnoreCase(PARTITION)) {
        do {
          name += "_";
        } while (record.find(name) != null);
      }
      columns.add(new Shape(name, shape.kind(), shape.children()));
    }
    columns.add(Shape.leaf(UNDECLARED, Kind.JSON));
    return new Shape("", Kind.GROUP, columns);
  }
}
