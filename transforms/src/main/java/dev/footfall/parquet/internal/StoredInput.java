package dev.footfall.parquet.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;

/** An open channel, as the file that Parquet asks for. */
record StoredInput(SeekableByteChannel channel) implements InputFile {
  @Override
  public long getLength() throws IOException {
    return channel.size();
  }

  @Override
  public SeekableInputStream newStream() {
    InputStream stream =
        new ProxyInputStream(Channels.newInputStream(channel)) {
          @Override
          protected void handleIOException(IOException e) {
            // Sets a failure of the disk apart from damage in the file.
            throw new UncheckedIOException(e);
          }
        };
    return new DelegatingSeekableInputStream(stream) {
      @Override
      public long getPos() throws IOException {
        return channel.position();
      }

      @Override
      public void seek(long position) throws IOException {
        channel.position(position);
      }
    };
  }
}
