package dev.footfall.stream.internal;

import dev.footfall.stage.internal.Stage;
import java.util.TreeSet;

/** The state of one bucket of one stage, for the length of one call. */
final class Bucket {
  final Stage stage;
  final int number;
  final BucketHead head;
  final KeyStates keys;
  final Backlog waiting;

  Bucket(Stage stage, int number, BucketHead head, Backlog waiting, KeyStates keys) {
    this.stage = stage;
    this.number = number;
    this.head = head;
    this.waiting = waiting;
    this.keys = keys;
  }

  String name() {
    return stage.partName(number);
  }

  /** Drops all its state, once it has ended. */
  void clear() {
    waiting.clear();
    keys.clear();
  }

  FlushReport.Standing standing() {
    return new FlushReport.Standing(
        stage.key(),
        head.foldedTo,
        new TreeSet<>(head.openDays.keySet()),
        head.keys,
        head.keyBytes + head.heldBytes);
  }
}
