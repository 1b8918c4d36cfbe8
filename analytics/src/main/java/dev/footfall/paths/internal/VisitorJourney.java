package dev.footfall.paths.internal;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One visitor's or person's way to a conversion, or to none.
 *
 * @param day the local day of the conversion, or else of the last touch
 * @param path its channels or campaigns, in order; none for a conversion that had no touch
 * @param revenue null if it did not convert
 */
public record VisitorJourney(
    String account,
    LocalDate day,
    List<String> path,
    @Nullable BigDecimal revenue,
    @Nullable String currency) {}
