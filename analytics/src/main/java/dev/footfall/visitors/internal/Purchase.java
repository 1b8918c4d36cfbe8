package dev.footfall.visitors.internal;

import java.io.Serializable;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * What a visitor must have bought, to be kept.
 *
 * @param product a product id, or null for any order
 * @param from the first local day of the period
 * @param to its last day
 */
public record Purchase(@Nullable String product, LocalDate from, LocalDate to)
    implements Serializable {

  boolean covers(LocalDate day) {
    return !day.isBefore(from) && !day.isAfter(to);
  }
}
