package dev.footfall.source.internal;

import dev.footfall.event.Event;

/** Takes what a reader finds. Every data row makes one call of these methods. */
public interface RowSink extends Notes {
  /** A good row. */
  void event(Event event, RawRow row);

  /** A robot's row, or one that the source itself says not to count. */
  void exclude(String reason);

  /** A bad row. */
  void reject(RawRow row, RejectReason reason, String detail);
}
