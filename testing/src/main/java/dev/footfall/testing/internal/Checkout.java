package dev.footfall.testing.internal;

import java.nio.file.Path;

/** Where the project's sources are. */
public final class Checkout {
  private Checkout() {}

  public static Path root() {
    String root = System.getProperty("footfall.root");
    if (root == null) {
      throw new IllegalStateException("Set the system property footfall.root to the checkout");
    }
    return Path.of(root).toAbsolutePath().normalize();
  }

  /** The jar that starts a module such as {@code runners/flink}, and names its libraries. */
  public static Path thinJar(String module) {
    Path folder = root().resolve(module);
    return folder.resolve("target/lib/footfall-" + folder.getFileName() + "-thin.jar");
  }
}
