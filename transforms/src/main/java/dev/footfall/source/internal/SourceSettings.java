package dev.footfall.source.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.event.Event;
import dev.footfall.event.internal.Micros;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.BooleanUtils;
import org.jspecify.annotations.Nullable;

/**
 * Everything that decides how a row becomes an event.
 *
 * @param format its name; null to go by each file's name and content
 * @param header the path of Adobe's {@code column_headers.tsv}, for bare hit files
 * @param columns {@code --columns} as typed
 * @param timeFormat a {@code java.time} pattern
 * @param decimalMark of a table's numbers; null to go by what each file shows
 * @param kinds {@code --kinds} as typed
 * @param timeZone of days and hours
 * @param writtenZone of times that name none
 * @param account in place of the source's
 * @param encoding the name of the charset of text files
 * @param allowDamaged whether to read text that does not decode, and a delivery that fails its
 *     checks
 * @param partition the file's {@link Partitions folders}, which are columns too
 * @param keep more source columns, for {@link Event#kept}
 * @param metrics Adobe events or numeric columns, for {@link Event#metrics}
 * @param campaignFrom the column to credit as the campaign
 * @param channelFrom the column to credit as the channel
 * @param userFrom Adobe's column with the signed-in user
 * @param goal an Adobe event, or a table's kind or column, to count as a conversion
 * @param excludeBots whether to leave out robots' events
 * @param keepCase whether campaigns, channels and sources keep their letter case
 * @param namespaces the order in which XDM's identities name the visitor
 */
public record SourceSettings(
    @Nullable String format,
    @Nullable String header,
    @Nullable String columns,
    @Nullable String timeFormat,
    @Nullable DecimalMark decimalMark,
    @Nullable String kinds,
    ZoneId timeZone,
    ZoneId writtenZone,
    @Nullable String account,
    String encoding,
    boolean allowDamaged,
    String partition,
    List<String> keep,
    List<String> metrics,
    @Nullable String campaignFrom,
    @Nullable String channelFrom,
    @Nullable String userFrom,
    @Nullable String goal,
    boolean excludeBots,
    boolean keepCase,
    List<String> namespaces)
    implements Serializable {

  /** Reads settings from flags by name; one that is left out has its default. */
  public static SourceSettings of(Map<String, String> flags) {

    String mark = flags.get("decimalMark");
    String zone = flags.getOrDefault("timeZone", "UTC");
    return new SourceSettings(
        flags.get("format"),
        flags.get("header"),
        flags.get("columns"),
        flags.get("timeFormat"),
        mark == null ? null : DecimalMark.valueOf(mark.toUpperCase(Locale.ROOT)),
        flags.get("kinds"),
        ZoneId.of(zone),
        ZoneId.of(flags.getOrDefault("writtenZone", zone)),
        flags.get("account"),
        flags.getOrDefault("encoding", "UTF-8"),
        BooleanUtils.toBoolean(flags.get("allowDamaged")),
        flags.getOrDefault(Partitions.FLAG, ""),
        names(flags.getOrDefault("keep", "")),
        names(flags.getOrDefault("metrics", "")),
        flags.get("campaignFrom"),
        flags.get("channelFrom"),
        flags.get("userFrom"),
        flags.get("goal"),
        BooleanUtils.toBoolean(flags.getOrDefault("excludeBots", "true")),
        BooleanUtils.toBoolean(flags.get("keepCase")),
        names(flags.getOrDefault("namespaces", "ECID")));
  }

  /** Flags with one more, which must be one that {@link #of} reads. */
  public static ImmutableMap<String, String> with(
      Map<String, String> flags, String flag, String value) {
    List<String> known =
        Arrays.stream(SourceSettings.class.getRecordComponents())
            .map(part -> part.getName())
            .toList();
    checkArgument(known.contains(flag), "%s is not one of %s", flag, known);
    try {
      of(Map.of(flag, value)).charset();
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new IllegalArgumentException(value + " is not a value of " + flag, e);
    }
    return ImmutableMap.<String, String>builder().putAll(flags).put(flag, value).buildKeepingLast();
  }

  /** Starts an event on the clock of {@link #timeZone}. */
  public Event.Builder eventAt(long time) {
    // A fixed offset would make its rules anew for each event.
    ZoneOffset offset =
        timeZone instanceof ZoneOffset fixed
            ? fixed
            : timeZone.getRules().getOffset(Micros.toInstant(time));
    return Event.atMicros(time).localOffsetSeconds(offset.getTotalSeconds());
  }

  @CanIgnoreReturnValue
  public Charset charset() {
    return Charset.forName(encoding);
  }

  public Encoding textEncoding() {
    return new Encoding(charset(), allowDamaged);
  }

  /** Whether flags name the columns to credit, so that addresses and referrers are not read. */
  public boolean namesTouchColumns() {
    return campaignFrom != null || channelFrom != null;
  }

  private static List<String> names(String list) {
    return List.copyOf(Splitter.on(',').trimResults().omitEmptyStrings().splitToList(list));
  }
}
