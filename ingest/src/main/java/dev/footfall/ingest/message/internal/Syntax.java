package dev.footfall.ingest.message.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.dataformat.smile.SmileFactory;
import com.fasterxml.jackson.dataformat.smile.SmileParser;
import java.io.IOException;

/** How messages are encoded. */
public enum Syntax {
  /** Whichever each message's first bytes show. */
  AUTO,
  JSON,
  SMILE;

  /** How deep a message may nest, its envelope included. */
  static final int DEEPEST = 128;

  /**
   * The first byte of Smile's header, and that of an object without one. No JSON starts with
   * either.
   */
  private static final byte SMILE_HEADER = ':';

  private static final byte SMILE_OBJECT = (byte) 0xFA;
  private static final StreamReadConstraints LIMITS =
      StreamReadConstraints.builder().maxNestingDepth(DEEPEST).build();

  static final JsonFactory JSON_FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(LIMITS)
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .build();

  private static final SmileFactory SMILE_FACTORY =
      SmileFactory.builder()
          .streamReadConstraints(LIMITS)
          .disable(SmileParser.Feature.REQUIRE_HEADER)
          .build();

  /** Whether some bytes, which must not be none, are to be read as Smile. */
  public boolean isSmile(byte[] start) {
    return this == AUTO
        ? start[0] == SMILE_OBJECT
            || (start[0] == SMILE_HEADER && start.length > 1 && start[1] == ')')
        : this == SMILE;
  }

  /** Reads and writes Smile, within the limits of a message. */
  public static JsonFactory smile() {
    return SMILE_FACTORY;
  }

  JsonParser open(byte[] message) throws IOException {
    return (isSmile(message) ? SMILE_FACTORY : JSON_FACTORY).createParser(message);
  }
}
