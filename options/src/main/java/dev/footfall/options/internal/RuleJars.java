package dev.footfall.options.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.footfall.engine.Extension;
import dev.footfall.options.RulesOptions;
import dev.footfall.source.UnusableInputException;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.beam.sdk.options.FileStagingOptions;

/** The jars of {@code --rules}, which the launcher puts on the class path. */
public final class RuleJars {
  private static final String SERVICES = "META-INF/services/" + Extension.class.getName();

  private RuleJars() {}

  /** Refuses a jar that would add nothing to the run, and sees that a cluster is sent the rest. */
  public static void checkAndStage(RulesOptions options) throws IOException {
    List<File> jars =
        Splitter.on(',')
            .omitEmptyStrings()
            .splitToStream(Strings.nullToEmpty(options.getRules()))
            .map(path -> new File(path).getAbsoluteFile())
            .toList();
    if (jars.isEmpty()) {
      return;
    }
    for (File jar : jars) {
      check(jar);
    }
    // Without a list, Beam sends the whole class path.
    FileStagingOptions staging = options.as(FileStagingOptions.class);
    List<String> listed = staging.getFilesToStage();
    if (listed != null && !listed.isEmpty()) {
      staging.setFilesToStage(
          Stream.concat(listed.stream(), jars.stream().map(File::getPath)).distinct().toList());
    }
  }

  private static void check(File jar) throws IOException {
    if (!jar.isFile()) {
      throw new UnusableInputException(
          "There is no file " + jar + ". Give --rules the path of a jar on this machine.");
    }
    List<String> registered = registeredIn(jar);
    if (registered.isEmpty()) {
      throw new UnusableInputException(
          "%s registers no extension. Name the extension's class in the jar's %s."
              .formatted(jar, SERVICES));
    }
    if (!Extensions.load().stream()
        .map(extension -> extension.getClass().getName())
        .toList()
        .containsAll(registered)) {
      throw new UnusableInputException(
          jar
              + " is not on the class path. Start with bin/footfall, or add it to that of Java, Flink or Spark.");
    }
  }

  private static List<String> registeredIn(File jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar)) {
      ZipEntry services = zip.getEntry(SERVICES);
      return services == null
          ? List.of()
          : new String(zip.getInputStream(services).readAllBytes(), UTF_8)
              .lines()
              .map(line -> line.replaceFirst("#.*", "").strip())
              .filter(name -> !name.isEmpty())
              .toList();
    } catch (ZipException e) {
      throw new UnusableInputException(jar + " is damaged or not a jar. Build it again.", e);
    }
  }
}
