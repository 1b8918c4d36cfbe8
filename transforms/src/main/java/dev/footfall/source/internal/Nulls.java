package dev.footfall.source.internal;

import org.jspecify.annotations.Nullable;

/** Picks the first value that is there. Commons Lang's way opens a stream for each call. */
public final class Nulls {
  private Nulls() {}

  public static <T> @Nullable T first(@Nullable T one, @Nullable T other) {
    return one != null ? one : other;
  }

  public static <T> @Nullable T first(@Nullable T one, @Nullable T second, @Nullable T third) {
    return first(one, first(second, third));
  }
}
