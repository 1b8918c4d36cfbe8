package dev.footfall.source.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import dev.footfall.event.Event;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything that decides how a row becomes an event.
 *
 * @param format null to go by each file's name and first row
 * @param header the path of Adobe's {@code column_headers.tsv}, for bare hit files
 * @param columns {@code --columns} as typed
 * @param timeFormat a {@code java.time} pattern
 * @param timeZone of days and hours, and of times that name none
 * @param account in place of the source's
 * @param encoding the name of the charset of text files
 * @param allowDamaged whether to read a delivery that fails its checks
 * @param keep more source columns, for {@link Event#kept}
 * @param metrics Adobe events or numeric columns, for {@link Event#metrics}
 * @param campaignFrom the column to credit as the campaign
 * @param channelFrom the column to credit as the channel
 * @param goal an Adobe event, or a table's kind or column, to count as a conversion
 */
public record SourceSettings(
    @Nullable Format format,
    @Nullable String header,
    @Nullable String columns,
    @Nullable String timeFormat,
    ZoneId timeZone,
    @Nullable String account,
    String encoding,
    boolean allowDamaged,
    List<String> keep,
    List<String> metrics,
    @Nullable String campaignFrom,
    @Nullable String channelFrom,
    @Nullable String goal)
    implements Serializable {

  /** Reads settings from flags by name; one that is left out has its default. */
  public static SourceSettings of(Map<String, String> flags) {
    String format = flags.get("format");
    return new SourceSettings(
        format == null ? null : Format.valueOf(format.toUpperCase(Locale.ROOT)),
        flags.get("header"),
        flags.get("columns"),
        flags.get("timeFormat"),
        ZoneId.of(flags.getOrDefault("timeZone", "UTC")),
        flags.get("account"),
        flags.getOrDefault("encoding", "UTF-8"),
        Boolean.parseBoolean(flags.get("allowDamaged")),
        names(flags.getOrDefault("keep", "")),
        names(flags.getOrDefault("metrics", "")),
        flags.get("campaignFrom"),
        flags.get("channelFrom"),
        flags.get("goal"));
  }

  /** Flags with one more, which must be one that {@link #of} reads. */
  public static ImmutableMap<String, String> with(
      Map<String, String> flags, String flag, String value) {
    List<String> known =
        Arrays.stream(SourceSettings.class.getRecordComponents())
            .map(part -> part.getName())
            .toList();
    checkArgument(known.contains(flag), "%s is not one of %s", flag, known);
    return ImmutableMap.<String, String>builder().putAll(flags).put(flag, value).buildKeepingLast();
  }

  public Charset charset() {
    return Charset.forName(encoding);
  }

  /** Whether a row that names no campaign or channel takes them from its URL. */
  public boolean readsUtm() {
    return campaignFrom == null && channelFrom == null;
  }

  private static List<String> names(String list) {
    return List.copyOf(Splitter.on(',').trimResults().omitEmptyStrings().splitToList(list));
  }
}
