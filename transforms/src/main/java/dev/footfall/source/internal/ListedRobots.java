package dev.footfall.source.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.base.Supplier;
import com.google.common.base.Suppliers;
import com.google.common.io.Resources;
import java.io.ByteArrayInputStream;
import java.util.function.Predicate;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import ua_parser.Parser;

/**
 * The robots in ua-parser's list of devices. An agent is the first of its 600 entries that fits.
 * Those take seconds to load and are slow to try, so the robots' few entries are tried first.
 */
final class ListedRobots {
  private static final String ROBOT = "Spider";
  private static final String ENTRY = "\n  - regex:";
  private static final Parser ROBOTS = parserOf(entry -> entry.contains("'" + ROBOT + "'"));
  private static final Supplier<Parser> DEVICES = Suppliers.memoize(() -> parserOf(entry -> true));

  private ListedRobots() {}

  static boolean have(String userAgent) {
    return isRobot(ROBOTS, userAgent) && isRobot(requireNonNull(DEVICES.get()), userAgent);
  }

  private static boolean isRobot(Parser list, String userAgent) {
    return ROBOT.equals(list.parseDevice(userAgent).family);
  }

  private static Parser parserOf(Predicate<String> isWanted) {
    String all =
        Uncheck.get(
            () -> Resources.toString(Resources.getResource(Parser.class, "regexes.yaml"), UTF_8));
    String wanted =
        Splitter.on(ENTRY)
            .splitToStream(StringUtils.substringAfter(all, "\ndevice_parsers:"))
            .skip(1)
            .filter(isWanted)
            .collect(
                joining(
                    ENTRY, "user_agent_parsers: []\nos_parsers: []\ndevice_parsers:" + ENTRY, ""));
    return new Parser(new ByteArrayInputStream(wanted.getBytes(UTF_8)));
  }
}
