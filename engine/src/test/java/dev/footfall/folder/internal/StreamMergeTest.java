package dev.footfall.folder.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;

import com.google.common.collect.Iterables;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import dev.footfall.table.internal.StagedFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A stream's merge that was cut short, as a reader and the next launch find it. */
class StreamMergeTest {
  private static final String DAY = "events/date=2026-03-01/";
  private static final List<String> OLD =
      List.of(DAY + "run-000001-a.parquet", DAY + "run-000001-b.parquet");
  private static final StagedFile MERGED =
      new StagedFile("_tmp/1-x/y", DAY + "run-000001-merged-1-1-000.parquet", 2);

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void eachRowIsSeenOnceAfterAnyStep(int steps, @TempDir Path folder) throws IOException {
    String root = folder.toString();
    Storage storage = Storage.of(root);
    ResultFolder.openForStream(root).claim(Map.of());
    for (String path : Iterables.concat(OLD, List.of(MERGED.from(), ResultFolder.STREAM_PLAN))) {
      storage.write(root + "/" + path, new byte[0]);
    }
    PublishedFolder earlier = new PublishedFolder(root);
    assertThat(List.copyOf(earlier.files("events").keySet()), is(OLD));

    StreamMerge.of(root, 1).next(List.of(MERGED), OLD, 0).store(root, 1);
    if (steps > 0) {
      StagedFiles.publish(root, MERGED);
      storage.delete(OLD.stream().limit(steps - 1).map(path -> root + "/" + path).toList());
    }

    PublishedFolder later = new PublishedFolder(root);
    assertThat(earlier.isOvertaken(), is(true));
    assertThat(later.files("events").keySet(), contains(MERGED.to()));
    StreamMerge.of(root, 1).complete(root, 1);
    assertThat(later.isOvertaken(), is(false));
    assertThat(
        storage.list(root + "/events").stream().map(InputFile::path).toList(),
        contains(root + "/" + MERGED.to()));
  }
}
