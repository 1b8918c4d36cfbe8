package dev.footfall.snowplow.internal.payload;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.footfall.snowplow.CollectorPayload;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.text.Addresses;
import dev.footfall.snowplow.internal.text.Queries;
import dev.footfall.snowplow.internal.text.Timestamps;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a line of a CloudFront access log, of any layout since 2010. */
public final class CloudFrontLines {
  private static final Splitter FIELDS =
      Splitter.on(CharMatcher.anyOf(" \t\r\f")).omitEmptyStrings();
  private static final Pattern TWICE_ENCODED = Pattern.compile("%25(\\p{XDigit}{2})");

  /** A cookie is a dash or has an equals sign, so it never looks like Hit or RefreshHit. */
  private static final Pattern RESULT_TYPE = Pattern.compile("[A-Z][A-Za-z]+");

  private static final Set<Integer> OLDER_LAYOUTS = Set.of(12, 15, 18, 19);
  private static final int NEWEST_LAYOUT = 23;
  private static final int CLIENT = 4;
  private static final int METHOD = 5;
  private static final int PATH = 7;
  private static final int REFERER = 9;
  private static final int USER_AGENT = 10;
  private static final int QUERY = 11;
  private static final int COOKIE = 12;
  private static final int FORWARDED_FOR = 19;

  private CloudFrontLines() {}

  static boolean isHeader(String line) {
    return line.startsWith("#Version:") || line.startsWith("#Fields:");
  }

  /** Whether it is a header that has the query where no standard layout does. */
  public static boolean namesOtherFields(String line) {
    int query =
        line.startsWith("#Fields:") ? FIELDS.splitToList(line).indexOf("cs-uri-query") - 1 : -1;
    return query >= 0 && query != QUERY;
  }

  static CollectorPayload read(String line, String id) throws Refusal {
    List<String> fields = Lists.newArrayList(FIELDS.limit(NEWEST_LAYOUT).split(line.strip()));
    if (fields.size() > COOKIE && RESULT_TYPE.matcher(fields.get(COOKIE)).matches()) {
      fields.add(COOKIE, "-");
    }
    if (fields.size() < NEWEST_LAYOUT && !OLDER_LAYOUTS.contains(fields.size())) {
      throw Refusal.error(
          "not a CloudFront log line: it has "
              + fields.size()
              + " fields, not 12, 15, 18, 19, or 23 and more");
    } else if (!fields.get(METHOD).equalsIgnoreCase("GET")) {
      throw Refusal.expected("verb", fields.get(METHOD), "must be GET");
    }
    String time = fields.get(0) + " " + fields.get(1);
    Long millis = Timestamps.parse(time);
    if (millis == null) {
      throw Refusal.expected("dateTime", time, "must be yyyy-MM-dd HH:mm:ss");
    }
    AdapterPath adapter = AdapterPath.of(fields.get(PATH));
    String forwarded =
        fields.size() < NEWEST_LAYOUT ? null : Addresses.first(fields.get(FORWARDED_FOR));
    String userAgent = encodedOnce(fields.get(USER_AGENT));
    String referer = encodedOnce(fields.get(REFERER));
    return new CollectorPayload(
        id,
        adapter.vendor(),
        adapter.version(),
        encodedOnce(fields.get(QUERY)),
        UTF_8,
        /* contentType= */ null,
        /* body= */ null,
        "cloudfront",
        /* hostname= */ null,
        millis,
        forwarded != null ? forwarded : present(fields.get(CLIENT)),
        userAgent == null ? null : Queries.decode(userAgent, UTF_8),
        referer != null && referer.endsWith("%")
            ? referer.substring(0, referer.length() - 1)
            : referer,
        List.of(),
        /* networkUserId= */ null);
  }

  /** Logs of some years encode these fields twice. */
  private static @Nullable String encodedOnce(String field) {
    return present(field.contains("%25") ? TWICE_ENCODED.matcher(field).replaceAll("%$1") : field);
  }

  private static @Nullable String present(String field) {
    return field.equals("-") ? null : field;
  }
}
