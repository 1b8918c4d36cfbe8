package dev.footfall.snowplow.internal.iglu;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The name of a schema.
 *
 * @param uri {@code iglu:VENDOR/NAME/FORMAT/VERSION}
 */
public record SchemaKey(String uri, String vendor, String name, String format, String version) {
  public static final String SNOWPLOW = "com.snowplowanalytics.snowplow";

  /** A vendor of dots alone could name a folder above a repository. */
  static final String NAMES = "iglu:(?!\\.+/)([\\w.-]{1,200})/([\\w-]{1,200})/([\\w-]{1,200})/";

  private static final Pattern KEY =
      Pattern.compile(NAMES + "([1-9]\\d{0,8}(?:-(?:0|[1-9]\\d{0,8})){2})");
  private static final int MOST_REMEMBERED = 10_000;
  private static final Map<String, SchemaKey> PARSED = new ConcurrentHashMap<>();

  /** Null if it is not a key. */
  public static @Nullable SchemaKey parse(String uri) {
    SchemaKey key = PARSED.get(uri);
    if (key != null) {
      return key;
    }
    Matcher parts = KEY.matcher(uri);
    if (!parts.matches()) {
      return null;
    }
    key = new SchemaKey(uri, parts.group(1), parts.group(2), parts.group(3), parts.group(4));
    if (PARSED.size() < MOST_REMEMBERED) {
      PARSED.put(uri, key);
    }
    return key;
  }

  public static SchemaKey of(String vendor, String name, String version) {
    return requireNonNull(parse("iglu:" + vendor + "/" + name + "/jsonschema/" + version));
  }

  /** The first number of the version. */
  public String model() {
    return version.substring(0, version.indexOf('-'));
  }

  /** Where a static repository keeps it. */
  String path() {
    return "schemas/" + uri.substring("iglu:".length());
  }

  @Override
  public int hashCode() {
    return uri.hashCode();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SchemaKey that && uri.equals(that.uri);
  }
}
