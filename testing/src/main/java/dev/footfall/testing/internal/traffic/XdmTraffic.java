package dev.footfall.testing.internal.traffic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Seeded XDM messages of about 3 KB, in the platform's envelope: page views, carts, purchases and
 * ad events, with plain names and a few undeclared fields. Immutable.
 *
 * @param hotShare the share of messages that go to the first table, besides its even share of the
 *     rest
 */
public record XdmTraffic(int tenants, int datasets, double hotShare) {
  /** The {@code $id} of the schema that the messages name. */
  public static final String SCHEMA = "https://ns.adobe.com/footfall/schemas/web-events";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Instant START = Instant.parse("2026-03-01T00:00:00Z");
  private static final List<String> GROUPS =
      List.of("", "-web", "-commerce", "-marketing", "-advertising", "-environment-details");
  private static final List<String> CITIES =
      List.of("Tōkyō", "São Paulo", "Zürich", "Lagos", "Denver", "Leeds", "Kraków", "Pune");
  private static final List<String> SECTIONS =
      List.of("home", "search", "lighting", "garden", "kitchen", "offers", "account", "cart");
  private static final List<String> SYSTEMS =
      List.of(
          "Windows NT 10.0; Win64; x64",
          "Macintosh; Intel Mac OS X 14_3",
          "Linux; Android 14; Pixel 8");

  /** A tenant's id, from 0. */
  public static String tenant(int number) {
    return "ORG" + number + "@AdobeOrg";
  }

  /** A dataset's id, from 0. */
  public static String dataset(int number) {
    return "events" + number;
  }

  /**
   * Copies Adobe's schemas to a new folder, adds {@link #SCHEMA}, which combines them, and returns
   * the folder.
   */
  public static Path writeSchemas(Path adobes, Path folder) throws IOException {
    Files.createDirectories(folder);
    try (Stream<Path> files = Files.list(adobes)) {
      for (Path file : files.toList()) {
        Files.copy(file, folder.resolve(file.getFileName()));
      }
    }
    ObjectNode schema = JSON.createObjectNode().put("$id", SCHEMA).put("type", "object");
    ArrayNode parts = schema.putArray("allOf");
    GROUPS.forEach(
        group ->
            parts
                .addObject()
                .put("$ref", "https://ns.adobe.com/xdm/context/experienceevent" + group));
    Files.writeString(folder.resolve("web-events.schema.json"), schema.toString());
    return folder;
  }

  /** Writes a tenants file in which tenant N has the lake {@code LAKES/N}, and returns it. */
  public Path writeTenants(Path file, Path lakes) throws IOException {
    ObjectNode root = JSON.createObjectNode();
    ArrayNode list = root.putArray("tenants");
    for (int tenant = 0; tenant < tenants; tenant++) {
      list.addObject()
          .put("id", tenant(tenant))
          .put("location", lakes.resolve(Integer.toString(tenant)).toString());
    }
    return Files.writeString(file, root.toString());
  }

  /** Puts a record of {@link #SCHEMA} in the platform's envelope. */
  public static ObjectNode envelope(String tenant, String dataset, JsonNode record) {
    ObjectNode message = JSON.createObjectNode();
    ObjectNode header = message.putObject("header");
    ObjectNode reference =
        header
            .putObject("schemaRef")
            .put("id", SCHEMA)
            .put("contentType", "application/vnd.adobe.xed-full+json;version=1");
    header
        .put("imsOrgId", tenant)
        .put("datasetId", dataset)
        .putObject("source")
        .put("name", "web-sdk");
    ObjectNode body = message.putObject("body");
    body.putObject("xdmMeta").set("schemaRef", reference);
    body.set("xdmEntity", record);
    return message;
  }

  /**
   * The message of a number. Its record's {@code _id} ends with that number, and all are of one
   * day.
   */
  public ObjectNode message(long number) {
    SplittableRandom random = new SplittableRandom(number);
    ObjectNode record = record(number, random);
    boolean isHot = random.nextDouble() < hotShare;
    return envelope(
        tenant(isHot ? 0 : random.nextInt(tenants)),
        dataset(isHot ? 0 : random.nextInt(datasets)),
        record);
  }

  private static ObjectNode record(long number, SplittableRandom random) {
    Instant time = START.plusMillis(number * 7 % Duration.ofDays(1).toMillis());
    SplittableRandom visitor = new SplittableRandom(random.nextInt(200_000));
    ObjectNode event =
        JSON.createObjectNode()
            .put("_id", hex(random) + "-" + number)
            .put("timestamp", time.toString());
    ObjectNode identities = event.putObject("identityMap");
    identities
        .putArray("ECID")
        .addObject()
        .put("id", digits(visitor) + digits(visitor))
        .put("primary", true)
        .put("authenticatedState", "ambiguous");
    if (visitor.nextBoolean()) {
      identities
          .putArray("Email_LC_SHA256")
          .addObject()
          .put("id", hex(visitor) + hex(visitor) + hex(visitor) + hex(visitor))
          .put("authenticatedState", "authenticated");
    }
    addClient(event, time, visitor);
    addPage(event, random);
    int kind = random.nextInt(10);
    event.put(
        "eventType",
        kind < 2
            ? "advertising.impressions"
            : kind < 4 ? "commerce.purchases" : "commerce.productViews");
    if (kind < 2) {
      addAd(event, random);
    } else {
      addProducts(event, kind < 4, random);
    }
    return event;
  }

  private static void addClient(ObjectNode event, Instant time, SplittableRandom visitor) {
    String version = (100 + visitor.nextInt(30)) + ".0." + visitor.nextInt(6_000, 6_050);
    String system = pick(SYSTEMS, visitor);
    ObjectNode environment =
        event
            .putObject("environment")
            .put("type", "browser")
            .put("operatingSystem", system.substring(0, 5))
            .put("operatingSystemVersion", "1" + visitor.nextInt(5))
            .put("connectionType", visitor.nextBoolean() ? "cable" : "mobile_lte")
            .put("ipV4", "198.51.100." + visitor.nextInt(256))
            .put("colorDepth", 24);
    environment
        .putObject("browserDetails")
        .put("name", "Chrome")
        .put("version", version)
        .put("acceptLanguage", "en-US,en;q=0.9")
        .put(
            "userAgent",
            "Mozilla/5.0 ("
                + system
                + ") AppleWebKit/537.36 (KHTML, like Gecko) Chrome/"
                + version
                + " Safari/537.36")
        .put("cookiesEnabled", true)
        .put("javaScriptEnabled", true)
        .put("javaScriptVersion", "1.8.5")
        .put("javaEnabled", visitor.nextBoolean())
        .put("viewportHeight", visitor.nextInt(600, 1_400))
        .put("viewportWidth", visitor.nextInt(360, 2_560));
    event
        .putObject("device")
        .put("type", visitor.nextBoolean() ? "mobile" : "desktop")
        .put("manufacturer", "Maker " + visitor.nextInt(20))
        .put("model", "Model " + visitor.nextInt(300))
        .put("screenHeight", 1_080)
        .put("screenWidth", visitor.nextInt(4, 26) * 100)
        .put("screenOrientation", "landscape");
    event
        .putObject("placeContext")
        .put("localTime", time.toString())
        .put("localTimezoneOffset", visitor.nextInt(-12, 12) * 60)
        .putObject("geo")
        .put("countryCode", pick(List.of("JP", "BR", "CH", "NG", "US"), visitor))
        .put("stateProvince", "S-" + visitor.nextInt(50))
        .put("city", pick(CITIES, visitor))
        .put("postalCode", Integer.toString(visitor.nextInt(10_000, 99_999)))
        .putObject("_schema")
        .put("latitude", visitor.nextInt(-600_000, 600_000) / 1e4)
        .put("longitude", visitor.nextInt(-1_800_000, 1_800_000) / 1e4);
  }

  private static void addPage(ObjectNode event, SplittableRandom random) {
    String section = pick(SECTIONS, random);
    int page = random.nextInt(5_000);
    int campaign = random.nextInt(400);
    ObjectNode web = event.putObject("web");
    ObjectNode details =
        web.putObject("webPageDetails")
            .put("siteSection", section)
            .put("server", "shop.example.com")
            .put("name", section + ": page " + page)
            .put(
                "URL",
                "https://shop.example.com/"
                    + section
                    + "/"
                    + page
                    + "?utm_source=newsletter&utm_campaign=spring"
                    + campaign
                    + "&click="
                    + hex(random))
            .put("isErrorPage", false)
            .put("isHomePage", section.equals("home"));
    details.putObject("pageViews").put("value", 1.0);
    web.putObject("webReferrer")
        .put(
            "URL",
            "https://shop.example.com/" + pick(SECTIONS, random) + "/" + random.nextInt(5_000))
        .put("type", "internal");
    event
        .putObject("marketing")
        .put("trackingCode", "em:spring:" + campaign)
        .put("campaignName", "Spring sale " + campaign)
        .put("campaignGroup", "Seasonal");
    if (random.nextInt(3) == 0) {
      details.put("loadMillis", random.nextInt(4_000));
      event.putObject("_experiments").put("layout", random.nextBoolean() ? "grid" : "list");
    }
  }

  private static void addProducts(ObjectNode event, boolean buys, SplittableRandom random) {
    ArrayNode items = event.putArray("productListItems");
    int cents = 0;
    for (int lines = random.nextInt(2, 7); lines > 0; lines--) {
      int product = random.nextInt(20_000);
      int quantity = random.nextInt(1, 4);
      int price = (500 + product % 9_000) * quantity;
      cents += price;
      items
          .addObject()
          .put("SKU", "10023" + product)
          .put(
              "name",
              (product % 60) + "-Watt " + SECTIONS.get(product % 8) + " light, model " + product)
          .put("productImageUrl", "https://images.example.com/products/" + product + "/main.jpg")
          .put("currencyCode", "USD")
          .put("quantity", quantity)
          .put("priceTotal", price / 100.0);
    }
    ObjectNode commerce = event.putObject("commerce");
    commerce.putObject(buys ? "purchases" : "productViews").put("value", 1.0);
    commerce.putObject("cart").put("cartID", hex(random)).put("cartSource", "web");
    if (buys) {
      commerce
          .putObject("order")
          .put("purchaseID", hex(random))
          .put("currencyCode", "USD")
          .put("priceTotal", cents / 100.0)
          .putArray("payments")
          .addObject()
          .put("transactionID", hex(random))
          .put("paymentAmount", cents / 100.0)
          .put("paymentType", "credit_card")
          .put("currencyCode", "USD");
    }
  }

  private static void addAd(ObjectNode event, SplittableRandom random) {
    ObjectNode advertising = event.putObject("advertising");
    advertising.putObject("impressions").put("value", 1.0);
    advertising
        .putObject("adAssetReference")
        .put("_id", "https://ads.example.com/" + random.nextInt(900))
        .put("advertiser", "Advertiser " + random.nextInt(30))
        .put("campaign", Integer.toString(random.nextInt(700_000, 701_000)))
        .put("creativeID", hex(random))
        .put("placementID", "slot-" + random.nextInt(80));
    advertising
        .putObject("adViewability")
        .put("adHeight", 250)
        .put("adWidth", 300)
        .put("playerVolume", random.nextInt(101))
        .put("viewable", random.nextBoolean())
        .put("activeWindow", true)
        .put("percentViewable", random.nextInt(101));
  }

  private static String pick(List<String> choices, SplittableRandom random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static String hex(SplittableRandom random) {
    return HexFormat.of().toHexDigits(random.nextLong());
  }

  private static String digits(SplittableRandom random) {
    return Long.toString(random.nextLong(1_000_000_000_000_000_000L, Long.MAX_VALUE));
  }
}
