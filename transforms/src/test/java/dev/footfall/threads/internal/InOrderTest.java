package dev.footfall.threads.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.sameInstance;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class InOrderTest {
  private final List<String> taken = new ArrayList<>();

  @Test
  void aResultWaitsForThoseStartedBeforeIt() throws IOException {
    CompletableFuture<String> released = new CompletableFuture<>();
    try (InOrder<String> work = new InOrder<>(2, taken::add)) {
      work.start(released::join);
      work.start(() -> "second");
      // This can run only once the second is done, as the first holds the other thread.
      work.start(() -> released.complete("first") ? "third" : "released twice");
      assertThat(taken, contains("first"));
      work.finish();
    }
    assertThat(taken, contains("first", "second", "third"));
  }

  @Test
  void aFaultIsThrownAsItWasMet() throws IOException {
    IOException fault = new IOException("disk full");
    try (InOrder<String> work = new InOrder<>(2, taken::add)) {
      work.start(() -> "first");
      work.start(
          () -> {
            throw fault;
          });
      assertThat(assertThrows(IOException.class, work::finish), is(sameInstance(fault)));
    }
    assertThat(taken, contains("first"));
  }
}
