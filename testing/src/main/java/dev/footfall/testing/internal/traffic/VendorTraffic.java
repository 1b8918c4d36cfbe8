package dev.footfall.testing.internal.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.testing.internal.DuckDb;
import dev.footfall.testing.internal.Hashes;
import dev.footfall.testing.internal.feed.Archives;
import dev.footfall.testing.internal.traffic.Action.Kind;
import dev.footfall.testing.internal.traffic.Action.Line;
import dev.footfall.testing.internal.traffic.Shop.Page;
import dev.footfall.testing.internal.traffic.Shop.Product;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A week of seeded visits, which GA4, Segment and Snowplow each write in their own way. A visitor's
 * visits are over half an hour apart, so that sessions by gap are those of the trackers.
 *
 * @param actions how many things shoppers do. GA4 adds an event to each visit
 */
public record VendorTraffic(long seed, long actions) {
  private static final Instant START = Instant.parse("2026-03-01T00:00:00Z");
  private static final int SLOT_SECONDS = 2 * 3_600;
  private static final int SLOTS = 7 * 12;
  private static final int VISITORS_TO_A_SEAT = SLOTS / 2;

  /** Whose lines are written. */
  public enum Vendor {
    /** The JSON Lines of the BigQuery export. */
    GA4,
    /** Messages, one a line. */
    SEGMENT,
    /** Enriched events, with the ecommerce plugin's entities. */
    SNOWPLOW;

    private List<String> lines(Action action) {
      return switch (this) {
        case GA4 -> Ga4Lines.of(action);
        case SEGMENT -> List.of(SegmentLines.of(action));
        case SNOWPLOW -> List.of(SnowplowLines.of(action));
      };
    }
  }

  /** What was written, with the revenue net of refunds. */
  public record Totals(long lines, long visits, long orders, BigDecimal revenue) {}

  /** Writes one file, gzipped if its name ends in {@code .gz}. */
  @CanIgnoreReturnValue
  public Totals write(Vendor vendor, Path file) throws IOException {
    long lines = 0;
    long visits = 0;
    long orders = 0;
    BigDecimal revenue = BigDecimal.ZERO;
    Dice dice = new Dice(seed);
    try (OutputStream out = Archives.create(file)) {
      long done = 0;
      for (int slot = 0; slot < SLOTS; slot++) {
        for (int seat = 0; done < actions * (slot + 1) / SLOTS; seat++, visits++) {
          List<Action> visit = new Shopper(dice, slot, seat).act();
          for (Action action : visit.subList(0, (int) Math.min(visit.size(), actions - done))) {
            for (String line : vendor.lines(action)) {
              out.write((line + "\n").getBytes(UTF_8));
              lines++;
            }
            done++;
            if (action.kind() == Kind.ORDER) {
              orders++;
              revenue = revenue.add(action.total());
            } else if (action.kind() == Kind.REFUND) {
              revenue = revenue.subtract(action.total());
            }
          }
        }
      }
    }
    return new Totals(lines, visits, orders, revenue);
  }

  /** Writes GA4's rows as one Parquet file, with the types that BigQuery gives them. */
  @CanIgnoreReturnValue
  public Totals writeGa4Parquet(Path file) throws IOException {
    Path json = file.resolveSibling(file.getFileName() + ".json");
    try (Connection connection = DuckDb.connect();
        Statement statement = connection.createStatement()) {
      Totals totals = write(Vendor.GA4, json);
      statement.execute(
          "COPY (FROM read_json(%s, format = 'newline_delimited', columns = %s)) TO %s (FORMAT parquet)"
              .formatted(DuckDb.quote(json), Ga4Lines.COLUMNS, DuckDb.quote(file)));
      return totals;
    } catch (SQLException e) {
      throw new IOException(e);
    } finally {
      Files.deleteIfExists(json);
    }
  }

  /** Acts out one visit. In a slot of time each seat has one visitor, from a few of its own. */
  private static final class Shopper {
    private final Dice dice;
    private final long visitor;
    private final @Nullable String user;
    private final long session;
    private final Landing landing;
    private final List<Action> done = new ArrayList<>();
    private Instant time;
    private String title = "";
    private String url = "";
    private String referrer = "";

    Shopper(Dice dice, int slot, int seat) {
      this.dice = dice;
      visitor = Hashes.mix(seat, dice.below(VISITORS_TO_A_SEAT));
      user =
          Hashes.below(3, visitor, 1) == 0 ? "u" + seat + "-" + Hashes.below(5, visitor, 2) : null;
      session = START.getEpochSecond() + (long) slot * SLOT_SECONDS + dice.below(SLOT_SECONDS / 2);
      time = Instant.ofEpochSecond(session);
      landing = Landing.pick(dice);
    }

    List<Action> act() {
      Page first = dice.pickPopular(Shop.PAGES.subList(4, 50));
      open(first.name(), landing.url(first.url(), dice), landing.referrer());
      for (int pages = dice.below(5); pages > 0; pages--) {
        Product product = dice.pickPopular(Shop.PRODUCTS);
        if (dice.chance(0.8)) {
          open(product.page().name(), product.page().url(), url);
        }
        add(dice.chance(0.8) ? Kind.PRODUCT : Kind.CART, null, List.of(new Line(product, 1)));
      }
      if (done.size() > 1 && dice.chance(0.2)) {
        checkOut();
      }
      return done;
    }

    private void checkOut() {
      String orderId = "o" + Long.toString(dice.bits() >>> 12, 36);
      List<Line> lines = new ArrayList<>();
      for (int left = 1 + dice.below(3); left > 0; left--) {
        lines.add(new Line(dice.pickPopular(Shop.PRODUCTS), 1 + dice.below(3)));
      }
      add(Kind.CHECKOUT, orderId, lines);
      if (dice.chance(0.7)) {
        open(Shop.RECEIPT.name(), Shop.RECEIPT.url(), dice.pickPopular(Shop.PAYMENT_SITES));
        add(Kind.ORDER, orderId, lines);
        if (dice.chance(0.15)) {
          add(Kind.REFUND, orderId, lines.subList(0, 1));
        }
      }
    }

    private void open(String newTitle, String newUrl, String newReferrer) {
      title = newTitle;
      url = newUrl;
      referrer = newReferrer;
      add(Kind.PAGE, null, List.of());
    }

    private void add(Kind kind, @Nullable String orderId, List<Line> lines) {
      done.add(
          new Action(
              kind,
              dice.bits(),
              time,
              new UUID(visitor, Hashes.mix(visitor, 3)).toString(),
              user,
              session,
              done.size(),
              landing,
              title,
              url,
              referrer,
              orderId,
              lines));
      time = time.plusMillis(500 + dice.below(90_000));
    }
  }
}
