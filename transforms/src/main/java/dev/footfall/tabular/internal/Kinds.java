package dev.footfall.tabular.internal;

import dev.footfall.event.EventKind;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.RejectReason;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the kind of an event in any case and spelling: {@code Page View}, {@code pageView}. */
final class Kinds {
  private static final Map<String, EventKind> BY_NAME = new HashMap<>();

  static {
    for (EventKind kind : EventKind.values()) {
      BY_NAME.put(kind.label(), kind);
      BY_NAME.put(WantedColumn.essence(kind.label()), kind);
    }
  }

  private Kinds() {}

  static @Nullable EventKind named(String name) {
    EventKind exact = BY_NAME.get(name);
    return exact != null
        ? exact
        : BY_NAME.get(WantedColumn.essence(Normalizer.normalize(name, Normalizer.Form.NFKC)));
  }

  static EventKind parse(String column, String name) {
    EventKind kind = named(name);
    if (kind == null) {
      String labels =
          Stream.of(EventKind.values()).map(EventKind::label).collect(Collectors.joining(", "));
      throw BadRowException.of(RejectReason.BAD_VALUE, column, name, "one of " + labels);
    }
    return kind;
  }
}
