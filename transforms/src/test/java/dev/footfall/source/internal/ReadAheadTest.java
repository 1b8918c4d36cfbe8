package dev.footfall.source.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Random;
import org.apache.commons.io.input.BrokenInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.junit.jupiter.api.Test;

class ReadAheadTest {
  private final byte[] bytes = new byte[3_500_000];

  ReadAheadTest() {
    new Random(1).nextBytes(bytes);
  }

  @Test
  void givesEveryByteAndThenTheEnd() throws IOException {
    try (InputStream in = new ReadAhead(new ByteArrayInputStream(bytes))) {
      assertArrayEquals(bytes, in.readAllBytes());
      assertThat(in.read(), is(-1));
    }
  }

  @Test
  void givesWhatCameBeforeAFaultAndThenTheFault() throws IOException {
    IOException fault = new EOFException();
    InputStream cut =
        new SequenceInputStream(
            new ByteArrayInputStream(bytes), new BrokenInputStream(() -> fault));

    try (InputStream in = new ReadAhead(CloseShieldInputStream.wrap(cut))) {
      assertArrayEquals(bytes, in.readNBytes(bytes.length));
      assertThat(assertThrows(IOException.class, in::read), is(fault));
    }
  }
}
