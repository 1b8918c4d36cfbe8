package dev.footfall.adobe.internal;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the name of a file in an Adobe delivery says.
 *
 * @param suite the report suite
 * @param stamp the day or hour
 * @param role what the file is for
 * @param part its number among several data files, or 0
 */
record DeliveryName(String suite, String stamp, Role role, int part) {
  private static final String STEM = "(.+)_(\\d{4}-\\d{2}-\\d{2}|\\d{8}-\\d{6})";
  private static final Pattern PART =
      Pattern.compile(
          "(?i)(\\d{2,5})-" + STEM + "\\.(?:tsv|tsv\\.gz|gz|tsv\\.zip|zip|tar\\.gz|tgz|tar)");
  private static final Pattern OTHER =
      Pattern.compile(
          "(?i)" + STEM + "(-lookup_data)?\\.(tar\\.gz|tgz|tar|zip|tsv|tsv\\.gz|txt|fin)");

  enum Role {
    DATA,
    LOOKUPS,
    MANIFEST,
    FINISH
  }

  static Optional<DeliveryName> parse(String name) {
    Matcher part = PART.matcher(name);
    if (part.matches()) {
      return Optional.of(
          new DeliveryName(
              part.group(2), part.group(3), Role.DATA, Integer.parseInt(part.group(1))));
    }
    Matcher other = OTHER.matcher(name);
    if (!other.matches()) {
      return Optional.empty();
    }
    Role role =
        switch (other.group(4).toLowerCase(Locale.ROOT)) {
          case "txt" -> Role.MANIFEST;
          case "fin" -> Role.FINISH;
          default -> other.group(3) == null ? Role.DATA : Role.LOOKUPS;
        };
    return Optional.of(new DeliveryName(other.group(1), other.group(2), role, 0));
  }

  /** Whether a file inside an archive holds hits. */
  static boolean isHitsEntry(String entry, String archive) {
    String stem = entry.replaceFirst("\\..*", "");
    return stem.toLowerCase(Locale.ROOT).contains("hit_data")
        || parse(entry).filter(name -> name.role() == Role.DATA).isPresent()
        || (archive.startsWith(stem + ".")
            && !entry.endsWith(".txt")
            && !Lookups.isLookupFile(entry));
  }

  /** What all the delivery's files share. */
  String delivery() {
    return suite + "_" + stamp;
  }
}
