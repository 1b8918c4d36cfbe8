package dev.footfall.testing.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;

/**
 * Public samples with known answers, which are not ours to ship. They are looked for in {@code
 * ../shared/data}, beside the checkout that the system property {@code footfall.root} names.
 */
public final class SharedData {
  private SharedData() {}

  /** A file or folder such as {@code adobe/zwitch}. Skips the calling test if it is absent. */
  public static Path find(String name) {
    Path path = Checkout.root().resolveSibling("shared").resolve("data").resolve(name);
    Assumptions.assumeTrue(Files.exists(path), () -> "Skipped: the sample " + path + " is absent");
    return path;
  }
}
