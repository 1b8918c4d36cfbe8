package dev.footfall.source.internal;

import dev.footfall.event.Event;

/** Takes what a reader finds. Every data row makes one call of the first three methods. */
public interface RowSink {
  /** A good row. */
  void event(Event event, RawRow row);

  /** A row that the source itself says not to count. */
  void exclude(String reason);

  /** A bad row. */
  void reject(RawRow row, RejectReason reason, String detail);

  /** Something the user should know. Equal messages are shown once. */
  void warn(String message);
}
