package dev.footfall.testing.internal.server;

import dev.footfall.testing.internal.Checkout;
import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The libraries of a server that keeps its own versions, from its POM in {@code testing/NAME}. */
public final class TestServerLibraries {
  private TestServerLibraries() {}

  /** Fetches them the first time. */
  public static String classPath(String name) throws IOException, InterruptedException {
    Path pom = Checkout.root().resolve("testing/" + name + "/pom.xml");
    Path list = pom.resolveSibling("target/server.classpath");
    if (list.toFile().lastModified() <= pom.toFile().lastModified()) {
      Launcher.Result result =
          Launcher.of("mvn", "-B", "-q", "-f", pom.toString()).run("dependency:build-classpath");
      if (result.status() != 0) {
        throw new IOException(
            name + " could not be fetched:\n" + result.stdout() + result.stderr());
      }
    }
    return Files.readString(list).strip();
  }
}
