package dev.footfall.adobe.internal;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** A stream that can end at its first fault, so that no buffer loses what came before it. */
final class UpToFault extends ProxyInputStream {
  private final boolean tolerant;
  private @Nullable IOException fault;

  /** Unless it is tolerant, a fault is thrown at once. */
  UpToFault(InputStream in, boolean tolerant) {
    super(in);
    this.tolerant = tolerant;
  }

  @Override
  public int read() throws IOException {
    return hasFault() ? -1 : super.read();
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    return hasFault() ? -1 : super.read(target, offset, length);
  }

  @Override
  protected void handleIOException(IOException e) throws IOException {
    if (!tolerant) {
      throw e;
    }
    fault = e;
  }

  boolean hasFault() {
    return fault != null;
  }

  void throwFault() throws IOException {
    if (fault != null) {
      throw fault;
    }
  }
}
