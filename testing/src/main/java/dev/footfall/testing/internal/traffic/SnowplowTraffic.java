package dev.footfall.testing.internal.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.testing.internal.Hashes;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;

/**
 * A web tracker's page views and a few orders and refunds, some by robots or under a placeholder,
 * as a collector records them. Each is one POST with two entities, and a visitor makes four on
 * average, from an address of its own. The same seed gives the same records.
 */
public final class SnowplowTraffic {
  private static final long START = Instant.parse("2026-03-01T00:00:00Z").toEpochMilli();
  private static final int VISITORS_AT_ONCE = 2_000;
  private static final int VIEWS_A_VISITOR = 4;
  private static final String SITE = "https://shop.example.com/";
  private static final int RECORDS_AN_ORDER = 50;

  /** A step of an order: which records take it, and how many records after the order it comes. */
  private record OrderStep(int every, int after, int percentOfTotal) {
    boolean isTakenBy(long number) {
      return number >= after && (number - after) % every == RECORDS_AN_ORDER - 1;
    }
  }

  /** The return from paying, the order, a reload, and two equal refunds. */
  private static final List<OrderStep> ORDER_STEPS =
      List.of(
          new OrderStep(RECORDS_AN_ORDER, -1, 0),
          new OrderStep(RECORDS_AN_ORDER, 0, 100),
          new OrderStep(4 * RECORDS_AN_ORDER, 208, 100),
          new OrderStep(5 * RECORDS_AN_ORDER, 975, -50),
          new OrderStep(10 * RECORDS_AN_ORDER, 2_076, -50));

  private final long seed;

  private SnowplowTraffic(long seed) {
    this.seed = seed;
  }

  /** Traffic that follows from a seed. */
  public static SnowplowTraffic seeded(long seed) {
    return new SnowplowTraffic(seed);
  }

  /** The record of a number, from 0. */
  public CollectorRecord record(long number) {
    Random dice = new Random(Hashes.mix(seed, number));
    OrderStep step =
        ORDER_STEPS.stream().filter(one -> one.isTakenBy(number)).findFirst().orElse(null);
    // The steps of an order all belong to one visitor, most of whose views are over.
    long visitorNumber =
        step != null
            ? (number - step.after()) / VIEWS_A_VISITOR
            : number / VIEWS_A_VISITOR + dice.nextInt(VISITORS_AT_ONCE);
    Random visitor = new Random(Hashes.mix(~seed, visitorNumber));
    long time = START + 20 * number;
    int product = dice.nextInt(50_000);
    Dice choices = new Dice(dice.nextLong());
    String contexts =
        String.format(
            Locale.ROOT,
            """
      {"schema":"iglu:com.snowplowanalytics.snowplow/contexts/jsonschema/1-0-0","data":[\
      {"schema":"iglu:com.example/page/jsonschema/1-0-0","data":{"id":"%s"}},\
      {"schema":"iglu:com.example/product/jsonschema/1-0-0","data":\
      {"sku":"SKU-%d","price":%d.95,"currency":"EUR","inStock":true,"tags":["outdoor","boots"]}}]}""",
            uuid(dice),
            product,
            product % 200);
    String event =
        String.format(
            Locale.ROOT,
            """
      {%s,"p":"web","tv":"js-3.24.0","tna":"sp","aid":"shop","eid":"%s","duid":"%s","sid":"%s",\
      "vid":"%d","dtm":"%d","stm":"%d","page":"Product %d - Example Shop",\
      "lang":"en-GB","cs":"UTF-8","tz":"Europe/London","res":"1920x1080","vp":"1280x720",\
      "ds":"1280x4200","cd":"24","cookie":"1","cx":"%s"}""",
            step == null ? view(product, choices) : act(step, number - step.after(), choices),
            uuid(dice),
            visitorNumber % 101 == 100 ? "undefined" : uuid(visitor),
            uuid(visitor),
            1 + visitor.nextInt(9),
            time - 180,
            time - 120,
            product,
            Base64.getUrlEncoder().withoutPadding().encodeToString(contexts.getBytes(UTF_8)));
    boolean robot = visitorNumber % 25 == 6;
    String agent =
        robot ? Shop.ROBOTS.get(visitor.nextInt(Shop.ROBOTS.size())) : userAgent(visitor);
    String address =
        (1 + visitor.nextInt(222))
            + "."
            + visitor.nextInt(256)
            + "."
            + visitor.nextInt(256)
            + "."
            + visitor.nextInt(256);
    return CollectorRecord.events(List.of(event))
        .time(time)
        .userAgent(agent)
        .headers(
            List.of(
                "Host: collector.example.com",
                "User-Agent: " + agent,
                "Origin: https://shop.example.com",
                "Accept-Language: en-GB,en;q=0.9",
                "X-Forwarded-For: " + address + ", 10.0.0.7"))
        .with(310, SITE)
        .with(400, "collector.example.com")
        .with(410, uuid(visitor));
  }

  private static String view(int product, Dice dice) {
    String page = SITE + "products/" + product;
    if (dice.chance(0.3)) {
      return pageView(page, SITE + "category/boots?sort=price");
    }
    Landing landing = Landing.pick(dice);
    return pageView(landing.url(page, dice), landing.referrer());
  }

  private static String act(OrderStep step, long order, Dice dice) {
    if (step.percentOfTotal() == 0) {
      return pageView(SITE + "receipt", dice.pickPopular(Shop.PAYMENT_SITES));
    }
    long cents = (20 + order % 181) * step.percentOfTotal();
    return "\"e\":\"tr\",\"tr_id\":\"o%s\",\"tr_tt\":\"%s\",\"url\":\"%sreceipt\""
        .formatted(order, BigDecimal.valueOf(cents, 2), SITE);
  }

  private static String pageView(String url, String referrer) {
    return "\"e\":\"pv\",\"url\":\""
        + url
        + (referrer.isEmpty() ? "" : "\",\"refr\":\"" + referrer)
        + "\"";
  }

  /** Writes the records from one number up to another as a file of base64 lines, and gives it. */
  public Path write(Path file, long from, long to) throws IOException {
    Files.createDirectories(file.toAbsolutePath().resolve("..").normalize());
    try (Writer out = Files.newBufferedWriter(file)) {
      for (long number = from; number < to; number++) {
        out.write(record(number).line() + "\n");
      }
    }
    return file;
  }

  /**
   * Seven in ten visitors have one of some hundreds of common agents; the rest nearly all differ.
   */
  public static String userAgent(Random dice) {
    int major = 110 + dice.nextInt(30);
    String webKit = "AppleWebKit/537.36 (KHTML, like Gecko) ";
    String iPhone =
        "Mozilla/5.0 (iPhone; CPU iPhone OS "
            + (15 + major % 4)
            + "_"
            + major % 7
            + " like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) ";
    String build = major + ".0." + (5000 + dice.nextInt(2000)) + "." + dice.nextInt(200);
    String model =
        List.of("SM-A", "SM-G", "moto g", "Redmi Note ", "CPH2", "Pixel ").get(dice.nextInt(6))
            + (100 + dice.nextInt(900));
    return switch (dice.nextInt(10)) {
      case 0, 1 ->
          "Mozilla/5.0 (Windows NT 10.0; Win64; x64) "
              + webKit
              + "Chrome/"
              + major
              + ".0.0.0 Safari/537.36";
      case 2 ->
          "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) "
              + webKit
              + "Chrome/"
              + major
              + ".0.0.0 Safari/537.36";
      case 3 ->
          "Mozilla/5.0 (X11; Linux x86_64; rv:"
              + major
              + ".0) Gecko/20100101 Firefox/"
              + major
              + ".0";
      case 4 ->
          "Mozilla/5.0 (Linux; Android 10; K) "
              + webKit
              + "Chrome/"
              + major
              + ".0.0.0 Mobile Safari/537.36";
      case 5, 6 ->
          iPhone
              + "Version/"
              + (15 + dice.nextInt(4))
              + "."
              + dice.nextInt(7)
              + " Mobile/15E148 Safari/604.1";
      case 7 ->
          "Mozilla/5.0 (Linux; Android "
              + (9 + major % 7)
              + "; "
              + model
              + " Build/TP1A.220624.014; wv) "
              + webKit
              + "Version/4.0 Chrome/"
              + build
              + " Mobile Safari/537.36";
      case 8 -> iPhone + "Mobile/15E148 Instagram " + build + " (iPhone14,5; en_GB)";
      default ->
          "Mozilla/5.0 (Windows NT 10.0; Win64; x64) "
              + webKit
              + "Chrome/"
              + build
              + " Safari/537.36 Edg/"
              + build;
    };
  }

  private static String uuid(Random dice) {
    return new UUID(dice.nextLong(), dice.nextLong()).toString();
  }
}
