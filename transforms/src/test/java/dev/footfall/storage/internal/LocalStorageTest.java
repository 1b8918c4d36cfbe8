package dev.footfall.storage.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalStorageTest {
  @Test
  void twoWhoDeleteOneFolderAtOnceBothSucceed(@TempDir Path parent) throws Exception {
    Path folder = parent.resolve("checkpoints/run");
    for (int checkpoint = 0; checkpoint < 300; checkpoint++) {
      Files.createFile(
          Files.createDirectories(folder.resolve("chk-" + checkpoint)).resolve("_metadata"));
    }
    Callable<Boolean> delete =
        () -> {
          LocalStorage.INSTANCE.deleteFolder(folder.toString());
          return true;
        };
    ExecutorService both = Executors.newFixedThreadPool(2);
    try {
      for (Future<Boolean> done : both.invokeAll(List.of(delete, delete))) {
        assertThat(done.get(), is(true));
      }
    } finally {
      both.shutdown();
    }
    assertThat(LocalStorage.INSTANCE.list(parent.toString()), is(empty()));
  }
}
