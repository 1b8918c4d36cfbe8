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
}
