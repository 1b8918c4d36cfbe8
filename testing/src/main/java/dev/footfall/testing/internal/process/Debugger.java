package dev.footfall.testing.internal.process;

import static java.util.Objects.requireNonNull;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.Method;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.VMDisconnectedException;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.IllegalConnectorArgumentsException;
import com.sun.jdi.connect.ListeningConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.VMDisconnectEvent;
import com.sun.jdi.request.ClassPrepareRequest;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Holds another JVM still as it calls chosen methods. A test can then kill it, race it or take its
 * server away at an exact step, with no sleep in the test and no hook in the program.
 *
 * <pre>{@code
 * try (Debugger debugger = Debugger.pausingAt("java.nio.file.Files#move");
 *     Running run = footfall.withEnvironment("JAVA_OPTS", debugger.jvmFlag()).start(arguments)) {
 *   debugger.runTo("move", 3);
 *   run.kill();
 * }
 * }</pre>
 */
public final class Debugger implements AutoCloseable {
  private static final int LONGEST_WAIT_MILLIS = 180_000;

  private final Set<String> methods;
  private final ListeningConnector connector =
      Bootstrap.virtualMachineManager().listeningConnectors().stream()
          .filter(each -> each.transport().name().equals("dt_socket"))
          .findFirst()
          .orElseThrow();
  private final Map<String, Connector.Argument> settings = connector.defaultArguments();
  private final String port;
  private @Nullable VirtualMachine jvm;
  private @Nullable EventSet paused;

  private Debugger(Set<String> methods) throws IOException {
    this.methods = methods;
    Map.of("localAddress", "127.0.0.1", "port", "0", "timeout", "" + LONGEST_WAIT_MILLIS)
        .forEach((name, value) -> requireNonNull(settings.get(name)).setValue(value));
    try {
      port = connector.startListening(settings).replaceFirst(".*:", "");
    } catch (IllegalConnectorArgumentsException e) {
      throw new IOException(e);
    }
  }

  /** Listens on loopback for one JVM. Each method is written {@code package.Class#name}. */
  public static Debugger pausingAt(String... methods) throws IOException {
    return new Debugger(Set.of(methods));
  }

  /** The flag to start the JVM with. It then waits for {@link #next} or {@link #runTo}. */
  public String jvmFlag() {
    return "-agentlib:jdwp=transport=dt_socket,server=n,suspend=y,address=127.0.0.1:" + port;
  }

  /**
   * Lets the JVM run until a chosen method is next entered, and names it; empty if the JVM ends.
   */
  public Optional<String> next() throws IOException, InterruptedException {
    try {
      VirtualMachine target = jvm == null ? attach() : jvm;
      while (true) {
        if (paused != null) {
          paused.resume();
        }
        paused = target.eventQueue().remove(LONGEST_WAIT_MILLIS);
        if (paused == null) {
          throw new IOException("The JVM neither ended nor called any of " + methods);
        }
        for (Event event : paused) {
          if (event instanceof ClassPrepareEvent loaded) {
            setBreakpoints(loaded.referenceType());
          } else if (event instanceof BreakpointEvent hit) {
            return Optional.of(hit.location().method().name());
          } else if (event instanceof VMDisconnectEvent) {
            return Optional.empty();
          }
        }
      }
    } catch (VMDisconnectedException ended) {
      return Optional.empty();
    }
  }

  /** Lets the JVM run until it has entered a method so many more times. It must not end first. */
  public void runTo(String name, int times) throws IOException, InterruptedException {
    for (int calls = 0; calls < times; ) {
      String called = next().orElseThrow(() -> new IOException("The JVM ended before " + name));
      calls += called.equals(name) ? 1 : 0;
    }
  }

  /** Lets the JVM run to its end. */
  public void finish() throws IOException, InterruptedException {
    for (boolean alive = true; alive; ) {
      alive = next().isPresent();
    }
  }

  private VirtualMachine attach() throws IOException {
    try {
      jvm = connector.accept(settings);
    } catch (IllegalConnectorArgumentsException e) {
      throw new IOException(e);
    }
    for (String type :
        methods.stream().map(name -> name.replaceFirst("#.*", "")).distinct().toList()) {
      jvm.classesByName(type).forEach(this::setBreakpoints);
      ClassPrepareRequest loading = jvm.eventRequestManager().createClassPrepareRequest();
      loading.addClassFilter(type);
      loading.enable();
    }
    return jvm;
  }

  private void setBreakpoints(ReferenceType type) {
    for (Method method : type.methods()) {
      if (methods.contains(type.name() + "#" + method.name()) && !method.isBridge()) {
        type.virtualMachine()
            .eventRequestManager()
            .createBreakpointRequest(method.location())
            .enable();
      }
    }
  }

  @Override
  public void close() throws IOException {
    try {
      connector.stopListening(settings);
    } catch (IllegalConnectorArgumentsException e) {
      throw new IOException(e);
    }
  }
}
