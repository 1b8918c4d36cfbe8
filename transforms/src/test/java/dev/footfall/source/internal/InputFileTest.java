package dev.footfall.source.internal;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.apache.commons.io.function.IORunnable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InputFileTest {
  @Test
  void aFileThatChangesWhileItIsReadIsRefused(@TempDir Path folder) throws IOException {
    Path path = Files.writeString(folder.resolve("log.csv"), "12");
    List<IORunnable> readings =
        List.of(
            () -> Files.writeString(path, "50", APPEND),
            () ->
                Files.setLastModifiedTime(Files.writeString(path, "9999"), FileTime.fromMillis(0)),
            () -> {
              Files.writeString(path, "0", APPEND);
              throw new UnusableInputException("It is cut short.");
            },
            () -> Files.delete(path));
    for (IORunnable reading : readings) {
      InputFile file = InputListing.list(List.of(path.toString())).get(0);
      assertThat(
          assertThrows(UnusableInputException.class, () -> file.readUnchanged(reading))
              .getMessage(),
          containsString("log.csv changed while it was read"));
    }
  }
}
