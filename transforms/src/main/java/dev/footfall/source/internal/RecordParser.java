package dev.footfall.source.internal;

import java.io.IOException;

/** Gives a sink the rows of a topic's record: usually one. */
public interface RecordParser {
  /**
   * May throw {@link BadRowException}, or what would refuse a file. Either costs just the record.
   */
  void parse(TopicRecord record) throws IOException;
}
