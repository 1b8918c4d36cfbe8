package dev.footfall.runners;

import java.net.URI;
import java.nio.file.Path;

/** This module's classes, for the class path of another process. */
final class TestClasses {
  private TestClasses() {}

  static Path folder() {
    return Path.of(
        URI.create(
            TestClasses.class.getProtectionDomain().getCodeSource().getLocation().toString()));
  }
}
