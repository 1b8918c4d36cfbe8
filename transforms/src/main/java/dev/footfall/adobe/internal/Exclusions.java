package dev.footfall.adobe.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The hits that Adobe's own reports leave out. */
public final class Exclusions {
  private final NumberColumn excludeHit;
  private final NumberColumn hitSource;
  private final NumberColumn perspective;
  private final NumberColumn visitNumber;

  /** Finds the columns, and adds to {@code gaps} what cannot be applied without them. */
  public Exclusions(ColumnPicker columns, List<String> gaps) {
    excludeHit = NumberColumn.of(columns, "exclude_hit");
    hitSource = NumberColumn.of(columns, "hit_source");
    perspective = NumberColumn.of(columns, "customer_perspective");
    visitNumber = NumberColumn.of(columns, "visit_num");
    if (!excludeHit.isInFeed()) {
      gaps.add("exclude_hit (hits that Adobe excludes are counted)");
    }
    if (!hitSource.isInFeed()) {
      gaps.add("hit_source (uploaded rows are counted)");
    }
    if (!perspective.isInFeed()) {
      gaps.add("customer_perspective (background hits are told by visit_num 0)");
    }
  }

  /** The column that excludes a hit, or null to keep it. */
  public @Nullable String reasonFor(HitRow row) {
    if (excludeHit.read(row) > 0) {
      return "exclude_hit";
    }
    long source = hitSource.read(row);
    if (source == 5 || (source >= 7 && source <= 9)) {
      return "hit_source";
    }
    boolean background =
        perspective.isInFeed() ? perspective.read(row) > 0 : visitNumber.read(row) == 0;
    return background ? "customer_perspective" : null;
  }
}
