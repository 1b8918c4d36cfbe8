package dev.footfall.storage.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Which ranges are asked for. {@code S3WritesTest} reads some from a server. */
class S3RangesTest {
  private final byte[] object = new byte[20 << 20];
  private final List<Integer> fetched = new ArrayList<>();
  private final S3Ranges channel = new S3Ranges(object.length, this::fetch);

  @BeforeEach
  void fillTheObject() {
    new Random(1).nextBytes(object);
  }

  @Test
  void aFooterAndOneColumnCostLittleMoreThanThemselves() throws IOException {
    assertReads(object.length - 8, 8);
    assertReads(object.length - 5_008, 5_000);
    assertReads(3 << 20, 500_000);
    assertReads(11 << 20, 500_000);

    assertThat(fetched, contains(256 << 10, 500_000, 500_000));
  }

  @Test
  void smallReadsInOrderTakeFewRequests() throws IOException {
    for (int start = 0; start < object.length; start += 4096) {
      assertReads(start, 4096);
    }

    assertThat(channel.read(ByteBuffer.allocate(1)), is(-1));
    assertThat(fetched.size(), lessThan(15));
    assertThat(fetched.stream().mapToInt(Integer::intValue).sum(), is(object.length));
  }

  private void assertReads(int start, int length) throws IOException {
    assertArrayEquals(
        Arrays.copyOfRange(object, start, start + length),
        IOUtils.readFully(Channels.newInputStream(channel.position(start)), length));
  }

  private byte[] fetch(String range) {
    List<String> ends = Splitter.onPattern("[=-]").splitToList(range);
    byte[] bytes =
        Arrays.copyOfRange(
            object, Integer.parseInt(ends.get(1)), Integer.parseInt(ends.get(2)) + 1);
    fetched.add(bytes.length);
    return bytes;
  }
}
