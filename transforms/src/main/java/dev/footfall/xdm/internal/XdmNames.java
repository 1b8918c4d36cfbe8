package dev.footfall.xdm.internal;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns XDM's prefixed field names into the plain ones that the platform uses. */
public final class XdmNames {
  private static final Pattern ADDRESS = Pattern.compile("https?://(ns\\.adobe\\.com/(xdm/)?)?");
  private static final Splitter STEPS = Splitter.on(CharMatcher.anyOf("/.:")).omitEmptyStrings();

  private XdmNames() {}

  /**
   * The path of a field below its parent: {@code xdm:URL} is {@code [URL]}, and {@code
   * schema:latitude} is {@code [_schema, latitude]}. A plain name is its own path. The keys of a
   * map are data, and must not be passed here.
   */
  public static List<String> plainPath(String name) {
    if (name.startsWith("xdm:")) {
      return List.of(name.substring("xdm:".length()));
    } else if (name.startsWith("@")) {
      return List.of("_" + name.substring(1));
    } else if (name.indexOf(':') <= 0) {
      return List.of(name);
    }
    Matcher address = ADDRESS.matcher(name);
    return STEPS.splitToList("_" + (address.lookingAt() ? name.substring(address.end()) : name));
  }
}
