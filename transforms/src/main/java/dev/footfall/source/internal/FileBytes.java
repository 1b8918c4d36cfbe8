package dev.footfall.source.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.io.ByteStreams;
import dev.footfall.storage.internal.InputFile;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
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
  private final LongConsumer progress;
  private @Nullable InputStream ofPart;
  private @Nullable FilePart part;
  private boolean unpacksAhead;
  private @Nullable ReadAhead ahead;
  private @Nullable String md5;

  /** Opens the file, and tells {@code progress} how many stored bytes each read took. */
  public FileBytes(InputFile file, LongConsumer progress) throws IOException {
    this.file = file;
    this.progress = progress;
    InputStream watched = new Watched(new DigestInputStream(file.open(), digest), progress);
    this.stored = new BufferedInputStream(watched, bufferBytes());
  }

  public InputFile file() {
    return file;
  }

  /** Asks its reader for the rows of one part only. The start is still there, for a header. */
  public void keepTo(FilePart wanted) {
    part = wanted;
  }

  /** The same for a part of a packed file, whose text starts an array. */
  public void keepTo(FilePart wanted, byte[] text) {
    part = wanted;
    ofPart = new ByteArrayInputStream(text);
  }

  /** Null if the whole file is to be read. */
  public @Nullable FilePart part() {
    return part;
  }

  /** The bytes of the part, which are closed with this. */
  public InputStream openPart() throws IOException {
    FilePart wanted = requireNonNull(part);
    if (ofPart == null) {
      ofPart =
          new BufferedInputStream(new Watched(file.openAt(wanted.start()), progress), BUFFER_BYTES);
    }
    return ByteStreams.limit(ofPart, wanted.end() - wanted.start());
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
    InputStream plain = isGzip(stored) ? GzipInput.of(stored()) : stored();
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
    return isGzip(in) ? GzipInput.of(in) : in;
  }

  /** Whether a stream that supports marks starts as gzip does. Nothing is taken from it. */
  public static boolean isGzip(InputStream in) throws IOException {
    in.mark(2);
    byte[] magic = in.readNBytes(2);
    in.reset();
    return GzipCompressorInputStream.matches(magic, magic.length);
  }

  /** A run may have thousands of tiny files. A size of 0 may mean that it is not known. */
  private int bufferBytes() {
    return file.size() == 0 ? BUFFER_BYTES : (int) Math.min(BUFFER_BYTES, file.size() + 1);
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
    IOUtils.close(ahead, stored, ofPart);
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
