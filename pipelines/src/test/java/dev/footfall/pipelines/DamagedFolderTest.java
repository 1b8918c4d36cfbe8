package dev.footfall.pipelines;

import static dev.footfall.testing.FolderMatchers.agreesWith;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import dev.footfall.testing.Oracle;
import dev.footfall.testing.Traffic;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A folder that cannot be trusted is refused by name, and left as it is. */
class DamagedFolderTest {
  private static final Traffic TRAFFIC = Traffic.table().withHits(450);

  @TempDir static Path original;
  @TempDir Path folder;
  private DailyFolder daily;

  @BeforeAll
  static void runTwoDays() throws IOException {
    DailyFolder.in(original).runEach(List.of(TRAFFIC.day(0), TRAFFIC.day(1)));
  }

  @BeforeEach
  void copyThemAndDeliverAThird() throws IOException {
    PathUtils.copyDirectory(original, folder);
    daily = DailyFolder.in(folder);
    daily.deliver("2", TRAFFIC.day(2));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "_state/000002/0000.state",
        "_state/000002/totals.state",
        "_state/commits/000002.json"
      })
  void stateThatIsChangedCutShortOrMissing(String name) throws IOException {
    Path file = daily.output().resolve(name);
    byte[] sound = Files.readAllBytes(file);
    for (int place : new int[] {0, 9, sound.length / 2, sound.length - 1}) {
      byte[] changed = sound.clone();
      changed[place] ^= 1;
      Files.write(file, changed);
      assertRefused(file + " is damaged");
      Files.write(file, Arrays.copyOf(sound, place));
      assertRefused(file + " is damaged");
    }
    Files.delete(file);
    assertRefused(file + " is damaged: it is missing");

    Files.write(file, sound);
    daily.analyze().summary();
    assertThat(daily.tables(), agreesWith(Oracle.of(TRAFFIC)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{\"version\": 1, \"run", "[]", "{\"version\": 1} and more"})
  void aManifestThatIsNoManifest(String text) throws IOException {
    Path file = Files.writeString(daily.output().resolve("_runs/000002.json"), text);
    assertRefused(file + " is damaged");
  }

  @ParameterizedTest
  @ValueSource(strings = {"_runs/000002.json", "_state/commits/000002.json"})
  void jsonFromANewerVersion(String name) throws IOException {
    Path file = daily.output().resolve(name);
    Files.writeString(file, Files.readString(file).replaceFirst("(\"version\" ?: ?)\\d+", "$199"));
    assertRefused(file + " has format version 99, from a newer Footfall");
  }

  @Test
  void stateFromANewerVersion() throws IOException {
    Path file = daily.output().resolve("_state/000002/0000.state");
    Files.write(file, ByteBuffer.wrap(Files.readAllBytes(file)).putInt(4, 99).array());
    assertRefused(file + " has format version 99, from a newer Footfall");
  }

  @Test
  void tablesWithoutTheirState() throws IOException {
    PathUtils.deleteDirectory(daily.output().resolve("_state"));
    assertRefused("_state/commits/000002.json is damaged: it is missing");
    PathUtils.deleteDirectory(daily.output().resolve("_runs"));
    assertRefused("_state/commits is damaged: it has no record of");
  }

  private void assertRefused(String message) throws IOException {
    Map<String, String> before = daily.contents();
    assertThat(daily.analyze().refusal(), containsString(message));
    assertThat(daily.contents(), is(before));
  }
}
