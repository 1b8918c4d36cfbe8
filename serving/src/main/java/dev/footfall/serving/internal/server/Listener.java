package dev.footfall.serving.internal.server;

import java.io.Closeable;
import java.io.IOException;

/** A port on which a protocol is served. */
public interface Listener extends Closeable {
  int port();

  /** Takes no more connections, lets the requests under way finish, and frees the port. */
  @Override
  void close() throws IOException;
}
