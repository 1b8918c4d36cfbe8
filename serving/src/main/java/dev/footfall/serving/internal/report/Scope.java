package dev.footfall.serving.internal.report;

import dev.footfall.options.internal.DayRange;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a report is to cover.
 *
 * @param accounts null for all
 * @param withQuality whether to count the rows read, which are not kept apart by account
 */
public record Scope(@Nullable Set<String> accounts, DayRange days, boolean withQuality) {}
