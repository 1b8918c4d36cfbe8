package dev.footfall.pipelines.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.footfall.codec.Encoder;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.MemoryUse;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.function.IORunnable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a user is told of a full disk and a full heap. */
class ShortagesTest {
  /** Every write to it fails as on a full disk. */
  private static final Path FULL = Path.of("/dev/full");

  private static final String TEMPORARY =
      "temporary folder " + Path.of(System.getProperty("java.io.tmpdir"));

  @Test
  void aFullDiskIsNamedByItsOutputFolder(@TempDir Path output) throws IOException {
    assumeTrue(Files.exists(FULL), "there is no /dev/full");
    Path staged = Files.createDirectories(output.resolve("_tmp/1-a")).resolve("b");
    String path = Files.createSymbolicLink(staged, FULL).toString();

    for (int size : new int[] {1, 1 << 20}) {
      IOException full =
          assertThrows(IOException.class, () -> Storage.of(path).write(path, new byte[size]));
      // A cluster may send back only its text.
      for (Throwable thrown : List.of(full, new IllegalStateException(full.toString()))) {
        assertThat(
            Failure.of(thrown).message(),
            startsWith("The disk that holds " + output + " is full."));
      }
    }
  }

  @Test
  void aScratchFileOrALibraryNamesTheTemporaryFolder() {
    assumeTrue(Files.exists(FULL), "there is no /dev/full");
    IOException full = assertThrows(IOException.class, () -> Files.write(FULL, new byte[1]));
    UnsatisfiedLinkError unloaded =
        assertThrows(UnsatisfiedLinkError.class, () -> System.load("/no/such/libzstd-jni.so"));

    for (Throwable cause : List.of(full, unloaded)) {
      Failure failure = Failure.of(new IllegalStateException(cause));
      assertThat(failure.message(), containsString(TEMPORARY));
      assertThat(failure.needsTrace(), is(false));
    }
  }

  @Test
  void aFullHeapNamesTheInnermostStep() {
    InputFile file = new InputFile("/feed/hits.csv", 0, 0);
    IORunnable tooMuch = () -> new Encoder().writeRaw(new byte[Integer.MAX_VALUE], 0, 1);

    assertThat(
        messageOf(() -> MemoryUse.during("folding", () -> file.readUnchanged(tooMuch))),
        startsWith("Out of memory while reading /feed/hits.csv. Give Java more"));
    assertThat(messageOf(tooMuch), startsWith("Out of memory in ShortagesTest."));
  }

  private static String messageOf(IORunnable work) {
    try {
      work.run();
      return "it had enough";
    } catch (IOException | OutOfMemoryError e) {
      return Failure.of(new IllegalStateException(e)).message();
    }
  }
}
