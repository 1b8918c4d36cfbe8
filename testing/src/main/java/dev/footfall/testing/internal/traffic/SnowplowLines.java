package dev.footfall.testing.internal.traffic;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.footfall.testing.internal.DuckDb;
import dev.footfall.testing.internal.traffic.Action.Kind;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes actions as Snowplow's enriched events. */
public final class SnowplowLines {
  private static final int WIDTH = 131;
  private static final String CORE = "iglu:com.snowplowanalytics.snowplow/";
  private static final String PLUGIN = "iglu:com.snowplowanalytics.snowplow.ecommerce/";
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

  /** The columns that are filled, each with its place in a line. */
  private enum Cell {
    APP_ID(0),
    PLATFORM(1),
    COLLECTOR_TSTAMP(3),
    DVCE_CREATED_TSTAMP(4),
    EVENT(5),
    EVENT_ID(6),
    USER_ID(12),
    DOMAIN_USERID(15),
    PAGE_URL(29),
    PAGE_TITLE(30),
    PAGE_REFERRER(31),
    MKT_MEDIUM(47),
    MKT_SOURCE(48),
    MKT_CAMPAIGN(51),
    CONTEXTS(52),
    UNSTRUCT_EVENT(58),
    USERAGENT(77),
    DOMAIN_SESSIONID(123),
    DERIVED_TSTAMP(124),
    EVENT_NAME(126);

    final int position;

    Cell(int position) {
      this.position = position;
    }
  }

  private SnowplowLines() {}

  /** DuckDB's table of a file of such lines, whose filled columns have their names. */
  public static String table(Path file) {
    String[] names =
        IntStream.range(0, WIDTH).mapToObj(at -> "unused_" + at).toArray(String[]::new);
    for (Cell cell : Cell.values()) {
      names[cell.position] = cell.name().toLowerCase(Locale.ROOT);
    }
    return "read_csv(%s, delim = '\t', quote = '', escape = '', header = false, auto_detect = false, columns = {%s})"
        .formatted(
            DuckDb.quote(file),
            Stream.of(names)
                .map(name -> name + (name.endsWith("_tstamp") ? ": 'TIMESTAMP'" : ": 'VARCHAR'"))
                .collect(joining(", ")));
  }

  static String of(Action action) {
    String[] cells = new String[WIDTH];
    Arrays.fill(cells, "");
    String time = TIME.format(action.time());
    for (Cell cell : Cell.values()) {
      cells[cell.position] = valueOf(cell, action, time);
    }
    return String.join("\t", cells);
  }

  private static String valueOf(Cell cell, Action action, String time) {
    boolean isPage = action.kind() == Kind.PAGE;
    Landing landing = action.landing();
    return switch (cell) {
      case COLLECTOR_TSTAMP, DVCE_CREATED_TSTAMP, DERIVED_TSTAMP -> time;
      case APP_ID -> "shop";
      case PLATFORM -> "web";
      case EVENT -> isPage ? "page_view" : "unstruct";
      case EVENT_ID -> action.uuid();
      case USER_ID -> requireNonNullElse(action.user(), "");
      case DOMAIN_USERID -> action.visitor();
      case PAGE_URL -> action.url();
      case PAGE_TITLE -> action.title();
      case PAGE_REFERRER -> action.referrer();
      case MKT_MEDIUM -> action.hasTags() ? landing.medium() : "";
      case MKT_SOURCE -> action.hasTags() ? landing.source() : "";
      case MKT_CAMPAIGN -> action.hasTags() ? landing.campaign() : "";
      case CONTEXTS -> isPage ? "" : contexts(action);
      case UNSTRUCT_EVENT -> isPage ? "" : ownData(action);
      case USERAGENT -> Action.USER_AGENT;
      case DOMAIN_SESSIONID -> Long.toString(action.session());
      case EVENT_NAME -> isPage ? "page_view" : "snowplow_ecommerce_action";
    };
  }

  private static String ownData(Action action) {
    ObjectNode wrapper = JsonNodeFactory.instance.objectNode();
    ObjectNode event = describe(wrapper, CORE + "unstruct_event");
    describe(event, PLUGIN + "snowplow_ecommerce_action").put("type", action.kind().snowplow);
    return wrapper.toString();
  }

  private static String contexts(Action action) {
    ObjectNode wrapper =
        JsonNodeFactory.instance.objectNode().put("schema", CORE + "contexts/jsonschema/1-0-0");
    ArrayNode entities = wrapper.putArray("data");
    for (Action.Line line : action.lines()) {
      describe(entities.addObject(), PLUGIN + "product")
          .put("id", line.product().id())
          .put("price", line.price())
          .put("quantity", line.quantity());
    }
    boolean isOrder = action.kind() == Kind.ORDER;
    if (isOrder || action.kind() == Kind.REFUND) {
      describe(entities.addObject(), PLUGIN + (isOrder ? "transaction" : "refund"))
          .put("transaction_id", action.orderId())
          .put(isOrder ? "revenue" : "refund_amount", action.total())
          .put("currency", "USD");
    }
    return wrapper.toString();
  }

  /** Gives an object a schema, and returns its empty data. */
  private static ObjectNode describe(ObjectNode object, String schema) {
    return object.put("schema", schema + "/jsonschema/1-0-0").putObject("data");
  }
}
