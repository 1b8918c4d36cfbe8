package dev.footfall.export.internal;

import dev.footfall.folder.internal.Json;
import dev.footfall.parquet.internal.ParquetSource;
import java.util.List;

/** The products that a row of {@code events} names: one in a column, or several in a JSON list. */
public final class ProductColumns {
  private final ParquetSource row;
  private final int one;
  private final int several;

  /** Chooses the columns, before the first row. */
  public ProductColumns(TableColumns events) {
    this.row = events.row();
    this.one = events.column("product_id");
    this.several = events.has("product_ids") ? events.column("product_ids") : one;
  }

  /** Those of the current row. */
  public List<String> ids() {
    String id = row.text(one);
    if (id != null) {
      return List.of(id);
    }
    String list = row.text(several);
    return list == null ? List.of() : List.of(Json.read(list, String[].class));
  }
}
