package dev.footfall.ga4.internal;

import com.google.common.base.Strings;
import dev.footfall.storage.internal.InputFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A file that is named for one of the export's daily tables, or lies in a folder that is.
 *
 * @param property the path before the table's name, without what tells one export from another
 * @param export what the files of one extract of the table share
 */
record DayFile(InputFile file, String property, String day, boolean isIntraday, String export) {
  private static final Pattern PATH =
      Pattern.compile("(?i)(.*)events_(intraday_|fresh_)?(\\d{8})(?!\\d).*?(\\.[a-z.]+)?");
  private static final Pattern PROPERTY = Pattern.compile("analytics_\\d+");
  private static final Pattern EXPORT_MARK =
      Pattern.compile(
          "(?i)intraday|daily|final|fresh|(?<!\\d)20\\d\\d(?:[-_/]?\\d\\d){2}(?:[T_-]?[\\d:]{4,8}Z?)?(?!\\d)");

  static @Nullable DayFile of(InputFile file) {
    Matcher path = PATH.matcher(file.path());
    if (!path.matches()) {
      return null;
    }
    Matcher dataset = PROPERTY.matcher(path.group(1));
    String property =
        dataset.find()
            ? dataset.group() + "/"
            : EXPORT_MARK.matcher(path.group(1)).replaceAll("").replaceAll("[-_./]*/[-_./]*", "/");
    return new DayFile(
        file,
        property,
        path.group(3),
        path.group(2) != null,
        file.path().substring(0, path.end(3)) + Strings.nullToEmpty(path.group(4)));
  }

  /** The name under which a folder remembers it. */
  String delivery() {
    return isIntraday ? intradayDelivery() : finalDelivery();
  }

  String finalDelivery() {
    return "ga4:" + property + "events_" + day;
  }

  String intradayDelivery() {
    return "ga4:" + property + "events_intraday_" + day;
  }
}
