package dev.footfall.runners;

import dev.footfall.testing.internal.process.Launcher;

/** For processes that are too short to gain from the optimising compiler. */
final class QuickStart {
  static final String JVM_FLAG = "-XX:TieredStopAtLevel=1";

  private QuickStart() {}

  static Launcher footfall() {
    return Launcher.footfall().withEnvironment("JAVA_OPTS", JVM_FLAG);
  }
}
