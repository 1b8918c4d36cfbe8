package dev.footfall.serving.internal.server;

import com.google.common.io.ByteStreams;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.footfall.serving.internal.api.Api;
import dev.footfall.serving.internal.api.RequestFailure;
import dev.footfall.serving.internal.api.RequestFailure.Kind;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.io.IOUtils;
import org.apache.thrift.TException;

/**
 * Thrift's framed transport, with a thread for each connection. The library's servers reserve
 * whatever a frame claims to need, and cannot both finish the calls under way and drop idle
 * clients.
 */
public final class ThriftListener implements Listener {
  private static final Duration IDLE = Duration.ofMinutes(10);
  private static final Duration WITHIN_A_FRAME = Duration.ofSeconds(10);
  private static final Duration LINGER = Duration.ofSeconds(1);
  private static final long MOST_BYTES_SKIPPED = 64 << 20;

  private final ServerSocket listener;
  private final int mostConnections;
  private final ThriftCalls calls;
  private final Set<Socket> open = ConcurrentHashMap.newKeySet();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Thread acceptor = new Thread(this::acceptAll, "thrift-acceptor");

  /** Starts to listen. */
  public ThriftListener(InetSocketAddress address, int mostConnections, Api api)
      throws IOException {
    this.listener = new ServerSocket(address.getPort(), mostConnections, address.getAddress());
    this.mostConnections = mostConnections;
    this.calls = new ThriftCalls(api);
    acceptor.start();
  }

  @Override
  public int port() {
    return listener.getLocalPort();
  }

  private void acceptAll() {
    while (!listener.isClosed()) {
      try {
        admit(listener.accept());
      } catch (IOException | TException e) {
        // The port was closed, the client left, or the process is short of file handles for now.
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(10));
      }
    }
  }

  private void admit(Socket socket) throws IOException, TException {
    if (open.size() < mostConnections) {
      open.add(socket);
      threads.execute(() -> serve(socket));
      return;
    }
    try (socket) {
      send(socket, ThriftCalls.refuse(HttpListener.tooManyConnections(mostConnections)));
    }
  }

  private void serve(Socket socket) {
    try (socket) {
      socket.setTcpNoDelay(true);
      DataInputStream in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
      while (true) {
        socket.setSoTimeout((int) IDLE.toMillis());
        int length = in.readInt();
        if (length <= 0 || length > Api.MOST_REQUEST_BYTES) {
          refuseFrame(socket, in);
          return;
        }
        socket.setSoTimeout((int) WITHIN_A_FRAME.toMillis());
        // This takes memory only as bytes come, whatever length was claimed.
        byte[] frame = in.readNBytes(length);
        if (frame.length < length) {
          return;
        }
        send(socket, calls.answer(frame));
      }
    } catch (IOException | TException expected) {
      // The client has gone, is silent, or speaks something else.
    } finally {
      open.remove(socket);
    }
  }

  private static void refuseFrame(Socket socket, InputStream in) throws IOException, TException {
    String message =
        "The request passes the limit of %d bytes, or the client does not use the framed transport."
            .formatted(Api.MOST_REQUEST_BYTES);
    send(socket, ThriftCalls.refuse(new RequestFailure(Kind.TOO_LARGE, message)));
    socket.shutdownOutput();
    // Closing on unread bytes would reset the connection, and the client would lose the reason.
    socket.setSoTimeout((int) LINGER.toMillis());
    ByteStreams.exhaust(ByteStreams.limit(in, MOST_BYTES_SKIPPED));
  }

  private static void send(Socket socket, byte[] message) throws IOException {
    ByteBuffer frame = ByteBuffer.allocate(Integer.BYTES + message.length);
    socket.getOutputStream().write(frame.putInt(message.length).put(message).array());
  }

  @Override
  public void close() throws IOException {
    listener.close();
    Uninterruptibles.joinUninterruptibly(acceptor);
    // A connection then ends at its next read, which comes after its reply.
    open.forEach(socket -> IOUtils.closeQuietly(socket::shutdownInput));
    threads.shutdown();
    if (!Uninterruptibles.awaitTerminationUninterruptibly(threads, Api.GRACE)) {
      open.forEach(IOUtils::closeQuietly);
      throw new IOException("Some Thrift calls were cut short");
    }
  }
}
