package dev.footfall.source;

import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Rejection;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One row of a source, not yet parsed. */
public final class RawRecord {
  /** Encodes records. */
  public static final Codec<RawRecord> CODEC = RecordCodec.INSTANCE;

  private final String source;
  private final long line;
  private final byte[] bytes;

  private RawRecord(String source, long line, byte[] bytes) {
    this.source = source;
    this.line = line;
    this.bytes = bytes;
  }

  /** A row, with where it came from, which is what a {@link Rejection} of it will say. */
  public static RawRecord of(String source, long line, byte[] bytes) {
    return new RawRecord(source, line, bytes.clone());
  }

  /** The file, or the topic and partition. */
  public String source() {
    return source;
  }

  /** The line, or the offset. */
  public long line() {
    return line;
  }

  /** The row's bytes. */
  public InputStream open() {
    return new ByteArrayInputStream(bytes);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RawRecord that
        && source.equals(that.source)
        && line == that.line
        && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return Objects.hash(source, line);
  }

  private enum RecordCodec implements Codec<RawRecord> {
    INSTANCE;

    @Override
    public void encode(RawRecord record, Encoder out) {
      out.writeString(record.source);
      out.writeLong(record.line);
      out.writeBytes(record.bytes);
    }

    @Override
    public RawRecord decode(Decoder in) {
      return new RawRecord(in.readString(), in.readLong(), in.readBytes());
    }
  }
}
