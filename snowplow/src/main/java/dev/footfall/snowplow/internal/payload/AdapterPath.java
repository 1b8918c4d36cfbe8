package dev.footfall.snowplow.internal.payload;

import com.google.common.base.Strings;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.iglu.SchemaKey;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The adapter that a request's path names. */
record AdapterPath(String vendor, String version) {
  private static final Pattern FORM = Pattern.compile("/?([^/]+)/([^/]+)/?");
  private static final AdapterPath PIXEL = new AdapterPath(SchemaKey.SNOWPLOW, "tp1");

  static AdapterPath of(@Nullable String path) throws Refusal {
    if (path != null && (path.equals("/i") || path.startsWith("/ice.png"))) {
      return PIXEL;
    }
    Matcher parts = FORM.matcher(Strings.nullToEmpty(path));
    if (!parts.matches()) {
      throw Refusal.expected("path", path, "must be /i, /ice.png or /VENDOR/VERSION");
    }
    return new AdapterPath(parts.group(1), parts.group(2));
  }
}
