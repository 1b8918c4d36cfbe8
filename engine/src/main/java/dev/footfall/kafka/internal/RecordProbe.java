package dev.footfall.kafka.internal;

import java.util.Optional;

/** Tells whether a record is at all of the kind that a command reads. For one thread. */
public interface RecordProbe {
  /** Why a record of a topic is not, if it is not. */
  Optional<String> faultOf(String topic, RecordBatch.Entry record);

  /** What to do about a topic of which no record is. */
  String advice();

  /** How many such records it takes to stop a run. A few strays may come before the first good. */
  default int fewestToStop(ReadPlan plan) {
    return 10;
  }
}
