package dev.footfall.tabular.internal;

import dev.footfall.event.EventKind;
import dev.footfall.source.internal.EventNames;
import dev.footfall.source.internal.EventNames.Meaning;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides what a table's row is, by its {@code kind} and {@code event_name}. For one thread. */
final class Kinds {
  private static final int MOST_REMEMBERED = 1_000;

  private final EventNames names;
  private final Map<String, Optional<Meaning>> remembered = new HashMap<>();
  private @Nullable String latestKind;
  private @Nullable Meaning latestMeaning;

  Kinds(@Nullable String chosen) {
    this.names = new EventNames(chosen);
  }

  /**
   * Footfall's kind of this name, in any case and spelling: {@code Page View}, {@code pageView}.
   */
  static @Nullable EventKind named(String name) {
    Meaning meaning = Meaning.labelled(name);
    return meaning == null || meaning == Meaning.REFUND ? null : meaning.kind(null);
  }

  /** The event's name: a {@code kind} that is none of Footfall's stands in for it. */
  @Nullable String nameOf(@Nullable String kind, @Nullable String name) {
    return name == null && own(kind) == null ? kind : name;
  }

  boolean knows(String kind) {
    return own(kind) != null || names.chosen(kind) != null || names.usual(kind) != null;
  }

  /** What a row is. With neither a kind nor a name, only an order id makes it more than a view. */
  Meaning meaningOf(
      @Nullable String kind,
      @Nullable String name,
      boolean hasOrderId,
      @Nullable BigDecimal revenue) {
    if (kind == null && name == null) {
      return hasOrderId ? Meaning.CONVERSION : Meaning.PAGE_VIEW;
    }
    Meaning meaning = names.chosen(name);
    meaning = meaning != null ? meaning : names.chosen(kind);
    if (meaning != null) {
      return meaning;
    }
    Meaning usual = names.usual(name);
    meaning = own(kind);
    if (meaning != null) {
      return meaning == Meaning.CONVERSION && usual == Meaning.REFUND ? usual : meaning;
    }
    meaning = usual != null ? usual : names.usual(kind);
    if (meaning == null) {
      EventNames.checkNoOrder(String.valueOf(nameOf(kind, name)), hasOrderId, revenue);
      return Meaning.OTHER;
    }
    return meaning;
  }

  private @Nullable Meaning own(@Nullable String kind) {
    if (kind == null) {
      return null;
    } else if (kind.equals(latestKind)) {
      return latestMeaning;
    } else if (remembered.size() == MOST_REMEMBERED) {
      remembered.clear();
    }
    latestKind = kind;
    latestMeaning =
        remembered
            .computeIfAbsent(
                kind,
                word ->
                    Optional.ofNullable(Meaning.labelled(word))
                        .filter(own -> own != Meaning.REFUND))
            .orElse(null);
    return latestMeaning;
  }
}
