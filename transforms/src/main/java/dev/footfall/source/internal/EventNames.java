package dev.footfall.source.internal;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import dev.footfall.event.EventKind;
import dev.footfall.source.UnusableInputException;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Gives the source's own names for events their kinds, in any case and spacing. For one thread. */
public final class EventNames {
  /** What a name says of its event. */
  public enum Meaning {
    PAGE_VIEW(EventKind.PAGE_VIEW),
    PRODUCT_VIEW(EventKind.PRODUCT_VIEW),
    PING(EventKind.PING),
    IMPRESSION(EventKind.IMPRESSION),
    CLICK(EventKind.CLICK),
    CONVERSION(EventKind.CONVERSION),
    REFUND(EventKind.CONVERSION),
    OTHER(EventKind.OTHER);

    private final EventKind kind;

    Meaning(EventKind kind) {
      this.kind = kind;
    }

    /** The kind of an event with this revenue. A refund of nothing would pass for an order. */
    public EventKind kind(@Nullable BigDecimal revenue) {
      return this == REFUND && !isAmount(revenue) ? EventKind.OTHER : kind;
    }

    /** Whether it is an order or a refund. */
    public boolean isSale() {
      return kind == EventKind.CONVERSION;
    }

    /** A revenue or quantity, which in a refund is negative whatever its sign. */
    public @Nullable BigDecimal signed(@Nullable BigDecimal amount) {
      return this == REFUND && amount != null ? amount.abs().negate() : amount;
    }

    /** The words that {@link #labelled} knows, for a message. */
    public static String labels() {
      return Stream.of(values())
          .map(each -> each.name().toLowerCase(Locale.ROOT))
          .collect(Collectors.joining(", "));
    }

    /** The meaning that {@code --kinds} calls by a word, if any. */
    public static @Nullable Meaning labelled(String word) {
      return LABELS.get(essence(word));
    }
  }

  private static final ImmutableMap<String, Meaning> LABELS =
      Stream.of(Meaning.values())
          .collect(ImmutableMap.toImmutableMap(each -> essence(each.name()), each -> each));

  // Not "click": among a tracker's names that is a click on the site, and not on an ad.
  private static final ImmutableMap<String, Meaning> USUAL =
      ImmutableMap.<String, Meaning>builder()
          .put("purchase", Meaning.CONVERSION)
          .put("ordercompleted", Meaning.CONVERSION)
          .put("transaction", Meaning.CONVERSION)
          .put("conversion", Meaning.CONVERSION)
          .put("refund", Meaning.REFUND)
          .put("orderrefunded", Meaning.REFUND)
          .put("viewitem", Meaning.PRODUCT_VIEW)
          .put("productviewed", Meaning.PRODUCT_VIEW)
          .put("productview", Meaning.PRODUCT_VIEW)
          .put("page", Meaning.PAGE_VIEW)
          .put("pageview", Meaning.PAGE_VIEW)
          .put("screenview", Meaning.PAGE_VIEW)
          .buildOrThrow();

  /** The steps before an order. {@code checkout_completed} is none: some shops' orders are that. */
  private static final Pattern STEP =
      Pattern.compile(
          "(?!.*purchas).*(cart|basket|wishlist|coupon|(payment|shipping|address|contact)info).*"
              + "|product(added|removed)"
              + "|(begin|start|initiate|view)?checkouts?(start(ed)?|initiated|view(ed)?|progress|step.*)?");

  private static final int MOST_REMEMBERED = 10_000;
  private static final int LONGEST_NAME = 200;

  private final Map<String, Meaning> chosen = new HashMap<>();
  private final Map<String, Known> remembered = new HashMap<>();

  private record Known(@Nullable Meaning chosen, @Nullable Meaning usual) {}

  /** Refuses a {@code --kinds} that is not pairs of a name and a kind. */
  public EventNames(@Nullable String kinds) {
    for (String pair :
        Splitter.on(',').trimResults().omitEmptyStrings().split(Strings.nullToEmpty(kinds))) {
      int colon = pair.lastIndexOf(':');
      Meaning meaning = colon <= 0 ? null : Meaning.labelled(pair.substring(colon + 1));
      if (meaning == null) {
        throw new UnusableInputException(
            "--kinds has \"%s\", which is not NAME:KIND. A kind is one of %s."
                .formatted(pair, Meaning.labels()));
      } else if (chosen.put(essence(pair.substring(0, colon)), meaning) != null) {
        throw new UnusableInputException(
            "--kinds names " + pair.substring(0, colon) + " twice. Keep one.");
      }
    }
  }

  /** What {@code --kinds} says of a name, if anything. */
  public @Nullable Meaning chosen(@Nullable String name) {
    return name == null || chosen.isEmpty() ? null : known(name).chosen();
  }

  /** What a name usually means; null if it is unknown. */
  public @Nullable Meaning usual(@Nullable String name) {
    return name == null ? null : known(name).usual();
  }

  /** Throws {@link BadRowException} if a row of an unknown name may be an order. */
  public static void checkNoOrder(String name, boolean hasOrderId, @Nullable BigDecimal revenue) {
    if (hasOrderId && isAmount(revenue)) {
      throw BadRowException.needingFlag(
          RejectReason.BAD_VALUE,
          "the event \"%1$s\" has an order id and revenue, and may be an order or not: pass --kinds=\"%1$s:conversion\", with refund or other in its place if it is none"
              .formatted(StringUtils.abbreviate(name, LONGEST_NAME)));
    }
  }

  /** Whether a revenue is there, and is not the zero that some tables have for none. */
  public static boolean isAmount(@Nullable BigDecimal revenue) {
    return revenue != null && revenue.signum() != 0;
  }

  private Known known(String name) {
    Known known = remembered.get(name);
    if (known == null) {
      String essence = essence(name);
      boolean isShort = name.length() <= LONGEST_NAME;
      boolean isStep = isShort && STEP.matcher(essence).matches();
      known = new Known(chosen.get(essence), isStep ? Meaning.OTHER : USUAL.get(essence));
      if (isShort && remembered.size() < MOST_REMEMBERED) {
        remembered.put(name, known);
      }
    }
    return known;
  }

  private static String essence(String name) {
    return Spelling.essence(Normalizer.normalize(name, Normalizer.Form.NFKC));
  }
}
