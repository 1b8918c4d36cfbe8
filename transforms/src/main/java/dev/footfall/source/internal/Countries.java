package dev.footfall.source.internal;

import org.jspecify.annotations.Nullable;

/** A country stays as its source writes it, by name or by code. */
public final class Countries {
  private static final Words NONE = new Words("(not set),unknown,none,null,n/a,-,?,0,***");

  private Countries() {}

  /** Null for the words by which sources say that they do not know. */
  public static @Nullable String read(@Nullable String written) {
    return NONE.has(written) ? null : written;
  }
}
