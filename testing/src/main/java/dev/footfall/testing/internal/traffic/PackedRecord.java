package dev.footfall.testing.internal.traffic;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** Writes the compressed batches of Snowplow's collector and Enrich. */
public enum PackedRecord {
  GZIP,
  ZSTD;

  /** A record of items. */
  public byte[] of(List<byte[]> items) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(open(packed)))) {
      out.write(new byte[] {1, 1});
      for (byte[] item : items) {
        out.writeInt(item.length);
        out.write(item);
      }
    }
    return packed.toByteArray();
  }

  /** Any bytes, compressed. */
  public byte[] around(byte[] plain) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = open(packed)) {
      out.write(plain);
    }
    return packed.toByteArray();
  }

  private OutputStream open(OutputStream packed) throws IOException {
    return this == GZIP ? new GZIPOutputStream(packed) : new ZstdOutputStream(packed);
  }
}
