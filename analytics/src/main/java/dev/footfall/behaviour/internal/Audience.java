package dev.footfall.behaviour.internal;

import java.io.Serializable;
import java.time.LocalDate;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Whom a question is about.
 *
 * @param accounts null for all. Two accounts never share a person
 * @param from the first local day
 * @param to the last
 * @param by the column of {@code events} by which the answer is broken down
 */
public record Audience(
    @Nullable Set<String> accounts, LocalDate from, LocalDate to, Unit per, @Nullable String by)
    implements Serializable {
  /** The same, within one account. */
  public Audience of(String account) {
    return new Audience(Set.of(account), from, to, per, by);
  }

  boolean hasAccount(@Nullable String account) {
    return accounts == null || (account != null && accounts.contains(account));
  }
}
