package dev.footfall.storage.internal;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/** An object's bytes. The client retries only a request, so this resumes a broken answer. */
final class S3Download extends InputStream {
  private static final int MOST_BREAKS_IN_A_ROW = 3;

  private final String path;
  private final Getter getter;
  private final long size;
  private final String tag;
  private ResponseInputStream<GetObjectResponse> answer;
  private long position;

  /** Asks for the object, with some more settings. */
  interface Getter {
    ResponseInputStream<GetObjectResponse> get(Consumer<GetObjectRequest.Builder> settings)
        throws IOException;
  }

  S3Download(String path, long offset, Getter getter) throws IOException {
    this.path = path;
    this.getter = getter;
    this.position = offset;
    this.answer = getter.get(first -> first.range(offset == 0 ? null : "bytes=" + offset + "-"));
    this.size = offset + answer.response().contentLength();
    this.tag = answer.response().eTag();
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    for (int breaks = 1; ; breaks++) {
      try {
        int count = answer.read(buffer, offset, length);
        if (count < 0 && position < size) {
          throw new EOFException("the answer ended early");
        }
        position += Math.max(count, 0);
        return count;
      } catch (IOException | SdkException e) {
        answer.abort();
        if (breaks > MOST_BREAKS_IN_A_ROW || position == size) {
          throw new IOException("S3 failed on " + path + ": " + e.getMessage(), e);
        }
        answer = getter.get(rest -> rest.range("bytes=" + position + "-").ifMatch(tag));
      }
    }
  }

  @Override
  public void close() throws IOException {
    if (position < size) {
      answer.abort(); // Closing would download the rest, to keep the connection.
    } else {
      answer.close();
    }
  }
}
