package dev.footfall.pipelines.internal;

import com.google.common.collect.Lists;
import dev.footfall.storage.internal.MemoryUse;
import dev.footfall.storage.internal.Storage;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ClassUtils;

/** Words a failure that comes of a full disk or a full heap, and says where. */
final class Shortages {
  private static final long LIBRARY_BYTES = 2 << 20;
  private static final String FULL = "(?:No space left on device|Disk quota exceeded)";
  private static final Pattern FULL_DISK = Pattern.compile(FULL);
  private static final Pattern FULL_AT =
      Pattern.compile("FileSystemException: (/.*?)(?: -> .*)?: " + FULL);
  private static final Pattern STEP = Pattern.compile(Pattern.quote(MemoryUse.MARK) + ".*");
  private static final String ELSEWHERE = "name another with JAVA_OPTS=-Djava.io.tmpdir=DIR.";

  private Shortages() {}

  /** Libraries unpack themselves into the temporary folder, and print traces if they cannot. */
  static void checkTemporaryFolder() throws IOException {
    File folder = new File(System.getProperty("java.io.tmpdir"));
    if (folder.getTotalSpace() > 0 && folder.getUsableSpace() < LIBRARY_BYTES) {
      throw new IOException("No space left on device");
    }
  }

  /** Names the folder that is full, if that is what went wrong. */
  static Optional<String> ofDisk(List<Throwable> causes) {
    String text = textOf(causes);
    String temporary = Storage.normalize(System.getProperty("java.io.tmpdir"));
    if (FULL_DISK.matcher(text).find()) {
      // Only scratch files fail with no name, and staged files are gone by the time this is read.
      Matcher file = FULL_AT.matcher(text);
      String folder =
          file.find()
              ? file.group(1).replaceFirst("/_(tmp|state|runs)(/.*)?$|/[^/]*$", "")
              : temporary;
      return Optional.of(
          folder.equals(temporary)
              ? "The temporary folder " + temporary + " is full. Free space there, or " + ELSEWHERE
              : "The disk that holds " + folder + " is full. Free space there.");
    }
    boolean failedToLoad =
        causes.stream().anyMatch(LinkageError.class::isInstance)
            && (text.contains("zstd") || text.contains("UnsatisfiedLinkError"));
    return Optional.of(
            "A native library could not be unpacked and loaded in the temporary folder %s, which may be full, missing or mounted noexec. Mend that, or %s"
                .formatted(temporary, ELSEWHERE))
        .filter(message -> failedToLoad);
  }

  /** Names the file or step that ran out of memory, if that is what went wrong. */
  static Optional<String> ofMemory(List<Throwable> causes) {
    Matcher step = STEP.matcher(textOf(causes));
    Optional<String> start =
        step.find()
            ? Optional.of(step.group())
            : causes.stream()
                .filter(OutOfMemoryError.class::isInstance)
                .findFirst()
                .map(Shortages::placeOf);
    return start.map(words -> words + ". Give Java more, such as JAVA_OPTS=-Xmx4g.");
  }

  /** For work that has not named itself. */
  private static String placeOf(Throwable lack) {
    return Arrays.stream(lack.getStackTrace())
        .map(StackTraceElement::getClassName)
        .filter(name -> name.startsWith("dev.footfall."))
        .map(name -> "Out of memory in " + ClassUtils.getShortClassName(name))
        .findFirst()
        .orElse("Out of memory");
  }

  private static String textOf(List<Throwable> causes) {
    return Lists.reverse(causes).stream()
        .map(Throwable::toString)
        .collect(Collectors.joining("\n"));
  }
}
