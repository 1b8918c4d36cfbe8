package dev.footfall.source.internal;

import dev.footfall.storage.internal.InputFile;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.LongConsumer;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** One pass over a file's bytes, which also yields the digest by which the file is known. */
public final class FileBytes implements Closeable {
  private static final int BUFFER_BYTES = 1 << 18;

  private final InputFile file;
  private final MessageDigest digest = DigestUtils.getMd5Digest();
  private final InputStream stored;
  private boolean unpacksAhead;
  private @Nullable ReadAhead ahead;
  private @Nullable String md5;

  /** Opens the file, and tells {@code progress} how many stored bytes each read took. */
  public FileBytes(InputFile file, LongConsumer progress) throws IOException {
    this.file = file;
    InputStream watched = new Watched(new DigestInputStream(file.open(), digest), progress);
    this.stored = new BufferedInputStream(watched, BUFFER_BYTES);
  }

  public InputFile file() {
    return file;
  }

  /** The bytes as stored. Closing the stream leaves the file open. */
  public InputStream stored() {
    return CloseShieldInputStream.wrap(stored);
  }

  /** The bytes, through every gzip member if the file starts as gzip does. */
  public InputStream decompressed() throws IOException {
    if (file.size() == 0 && file.name().toLowerCase(Locale.ROOT).endsWith("gz")) {
      throw new EOFException("it is empty");
    }
    InputStream plain = decompress(stored());
    if (!unpacksAhead) {
      return plain;
    }
    ahead = new ReadAhead(plain);
    return ahead;
  }

  /** Has another thread do the work of {@link #decompressed}, which pays if a core is idle. */
  public void unpackAhead() {
    unpacksAhead = true;
  }

  /** Unpacks a stream that starts as gzip does, and passes on any other. */
  public static InputStream decompress(InputStream stream) throws IOException {
    InputStream in = IOUtils.buffer(stream, BUFFER_BYTES);
    in.mark(2);
    byte[] magic = in.readNBytes(2);
    in.reset();
    return GzipCompressorInputStream.matches(magic, magic.length) ? GzipInput.of(in) : in;
  }

  /** The MD5 of the whole file in hex, after reading whatever is left of it. */
  public String md5() throws IOException {
    if (md5 == null) {
      IOUtils.close(ahead);
      stored.transferTo(OutputStream.nullOutputStream());
      md5 = HexFormat.of().formatHex(digest.digest());
    }
    return md5;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(ahead, stored);
  }

  /** Reports progress, and sets a failure of the disk or server apart from damage in the file. */
  private static final class Watched extends ProxyInputStream {
    private final LongConsumer progress;

    Watched(InputStream in, LongConsumer progress) {
      super(in);
      this.progress = progress;
    }

    @Override
    protected void afterRead(int count) {
      progress.accept(Math.max(count, 0));
    }

    @Override
    protected void handleIOException(IOException e) {
      throw new UncheckedIOException(e);
    }

    @Override
    public long skip(long count) throws IOException {
      // Skipped bytes must reach the digest too.
      return IOUtils.skip(this, count);
    }
  }
}
