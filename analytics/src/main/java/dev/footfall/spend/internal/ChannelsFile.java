package dev.footfall.spend.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.folder.internal.Json;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.Encoding;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.tabular.internal.SideTable;
import dev.footfall.tabular.internal.WantedColumn;
import dev.footfall.touch.ChannelGroups;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * The CSV file of {@code --channels}. A folder keeps its rules among its flags, so that an edit is
 * noticed as a change of results, and so that the file need not be there for later commands.
 */
public final class ChannelsFile {
  /** The key of the rules among a folder's flags. */
  public static final String RULES = "channelRules";

  private static final int MOST_RULES = 1_000;
  private static final String ANY = "*";
  private static final List<WantedColumn> COLUMNS =
      List.of(
          WantedColumn.required(
                  "channel_group",
                  "--channels needs the column channel_group, with any of source, channel and campaign.")
              .orNamed("group", "(channel)?name"),
          new WantedColumn("source", null, true).orNamed("utmsource"),
          new WantedColumn("channel", null, true).orNamed("(channel)?id", "(utm)?medium"),
          new WantedColumn("campaign", null, true).orNamed("utmcampaign"),
          new WantedColumn("name", null, true).orNamed("channelname"));

  private record Line(
      String source, String channel, String campaign, String group, @Nullable String name) {}

  private ChannelsFile() {}

  /** The file's rules, as the text that a folder keeps. */
  public static String read(String path, Charset charset) throws IOException {
    List<Line> lines = new ArrayList<>();
    new SideTable("--channels", path, Encoding.strict(charset), null, COLUMNS)
        .forEachRow(
            "",
            warning -> {},
            row -> {
              if (lines.size() == MOST_RULES) {
                throw new UnusableInputException(
                    path + " has over 1,000 rules. Put * in a rule to make it cover more.");
              }
              lines.add(lineOf(row));
            });
    return Json.write(lines);
  }

  private static Line lineOf(SideTable.Row row) {
    String channel = row.text("channel");
    String group = ObjectUtils.firstNonNull(row.text("channel_group"), row.text("name"));
    if (group == null) {
      throw BadRowException.of(RejectReason.BAD_VALUE, "channel_group", null, "a name");
    } else if (ObjectUtils.allNull(row.text("source"), channel, row.text("campaign"))) {
      throw new BadRowException(
          RejectReason.BAD_VALUE, "the rule has no source, channel or campaign (write * for any)");
    }
    boolean isOnlyAnId =
        channel != null
            && channel.matches("\\d+")
            && ObjectUtils.allNull(row.text("source"), row.text("campaign"));
    return new Line(
        requireNonNullElse(row.text("source"), ANY),
        requireNonNullElse(channel, ANY),
        requireNonNullElse(row.text("campaign"), ANY),
        group,
        isOnlyAnId ? requireNonNullElse(row.text("name"), group) : null);
  }

  /** The groups of a folder with some flags. */
  public static ChannelGroups groupsIn(Map<String, String> flags) {
    boolean keepsCase = Boolean.parseBoolean(flags.get("keepCase"));
    ChannelGroups groups = ChannelGroups.standard();
    String rules = flags.get(RULES);
    for (Line line : rules == null ? new Line[0] : Json.read(rules, Line[].class)) {
      groups = groups.withRule(line.source(), line.channel(), line.campaign(), line.group());
      String name = line.name();
      if (name != null) {
        groups = groups.withName(line.channel(), keepsCase ? name : name.toLowerCase(Locale.ROOT));
      }
    }
    return groups;
  }
}
