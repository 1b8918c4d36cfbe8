package dev.footfall.testing;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.testing.internal.SharedData;
import org.junit.jupiter.api.Test;
import org.opentest4j.TestAbortedException;

class SharedDataTest {
  @Test
  void anAbsentSampleSkipsTheTestAndSaysSo() {
    Exception skip = assertThrows(TestAbortedException.class, () -> SharedData.find("no/such"));
    assertThat(skip.getMessage(), containsString("shared/data/no/such is absent"));
  }
}
