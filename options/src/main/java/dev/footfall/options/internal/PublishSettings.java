package dev.footfall.options.internal;

import dev.footfall.options.PublishOptions;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The checked flags of {@code publish}.
 *
 * @param coprocessor where its jar is; null to leave the table as it is
 */
public record PublishSettings(
    List<String> inputs, Duration ttl, @Nullable String coprocessor, boolean reload) {
  public static PublishSettings of(PublishOptions options) {
    Duration ttl = FlagValues.duration("ttl", options.getTtl());
    if (ttl.toSeconds() < 1) {
      throw FlagValues.wrong("ttl", options.getTtl(), "a second or more.");
    }
    String jar = options.getCoprocessor();
    if (jar != null && !jar.matches("[^|\\s]+")) {
      throw FlagValues.wrong("coprocessor", jar, "the path of a jar with no space or |, or none.");
    }
    return new PublishSettings(
        FlagValues.required(options.getInput(), "input", "FOLDER"), ttl, jar, options.getReload());
  }
}
