package dev.footfall.serving.internal.sketch;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.apache.datasketches.cpc.CpcSketch;
import org.apache.datasketches.memory.Memory;
import org.apache.datasketches.theta.CompactSketch;

/**
 * A set as the value of an HBase cell: a version byte, the length of the CPC sketch, that sketch,
 * the Theta sketch if there is one, and a CRC-32C of all those.
 */
public final class SketchCells {
  private static final byte VERSION = 1;
  private static final int HEADER = 1 + Integer.BYTES;

  private SketchCells() {}

  public static byte[] encode(VisitorSet set) {
    byte[] cpc = set.cpc().toByteArray();
    byte[] theta = set.theta() == null ? new byte[0] : set.theta().toByteArray();
    ByteBuffer value = ByteBuffer.allocate(HEADER + cpc.length + theta.length + Integer.BYTES);
    value.put(VERSION).putInt(cpc.length).put(cpc).put(theta);
    return value.putInt(checksum(value.array(), value.position())).array();
  }

  public static VisitorSet decode(byte[] value) throws DamagedSketchException {
    ByteBuffer numbers = ByteBuffer.wrap(value);
    int end = value.length - Integer.BYTES;
    if (end < HEADER || value[0] != VERSION || numbers.getInt(end) != checksum(value, end)) {
      throw new DamagedSketchException(null);
    }
    int theta = HEADER + numbers.getInt(1);
    return new VisitorSet(
        CpcSketch.heapify(Arrays.copyOfRange(value, HEADER, theta)),
        theta == end
            ? null
            : CompactSketch.heapify(Memory.wrap(Arrays.copyOfRange(value, theta, end))));
  }

  private static int checksum(byte[] bytes, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }
}
