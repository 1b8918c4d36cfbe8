package dev.footfall.serving;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.nullValue;

import org.junit.jupiter.api.Test;

class LibrariesTest {
  /** Some of HBase's clients name one that they lack. Java 17 would not notice, but 18 does. */
  @Test
  void noLibraryTakesOverTheLookUpOfHosts() {
    assertThat(
        ClassLoader.getSystemResource("META-INF/services/java.net.spi.InetAddressResolverProvider"),
        nullValue());
  }
}
