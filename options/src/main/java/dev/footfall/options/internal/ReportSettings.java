package dev.footfall.options.internal;

import dev.footfall.options.ReportOptions;
import dev.footfall.storage.internal.Storage;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The checked flags of {@code report}.
 *
 * @param account null for the busiest
 */
public record ReportSettings(
    String input, String output, @Nullable String account, DayRange days, ShopFunnel funnel) {
  public static ReportSettings of(ReportOptions options) {
    return new ReportSettings(
        FlagValues.onlyInput(options, "FOLDER"),
        output(FlagValues.required(options.getOutput(), "output", "FILE.html")),
        options.getAccount(),
        DayRange.of(options.getFrom(), options.getTo()),
        ShopFunnel.of(options.getSteps(), options.getWindow()));
  }

  private static String output(String typed) {
    String path = Storage.normalize(typed);
    if (!Storage.isS3(path) && typed.matches("(?s)(?!file:)[A-Za-z][\\w+.-]+://.*")) {
      throw FlagValues.wrong("output", typed, "a local file or an s3:// address.");
    } else if (!path.matches("(?is).*\\.html?")
        || (!Storage.isS3(path) && Files.isDirectory(Path.of(path)))) {
      throw FlagValues.wrong("output", typed, "the name of an HTML file, such as report.html.");
    }
    return path;
  }
}
