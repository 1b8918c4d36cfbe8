package dev.footfall.attribution.internal;

import dev.footfall.attribution.Trigger;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.fold.Fold;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One visitor's latest ad click and impression. Whether a conversion is a refund is known only when
 * it closes, so it takes its {@link Candidates} at its first row and claims one later.
 */
final class AdTriggers {
  private final long clickWindow;
  private final long viewWindow;
  private @Nullable Ad click;
  private @Nullable Ad view;
  private long adsSeen;

  /** Ads up to this number came before the last triggered conversion. */
  private long usedUp;

  /** An ad event, numbered from 1 in the visitor's order. */
  record Ad(Trigger kind, long number, long time, @Nullable String campaign) {}

  /** The ads within their windows at a conversion's first row. */
  record Candidates(@Nullable Ad click, @Nullable Ad view, long adsSeen) {
    void encode(Encoder out) {
      encodeAd(click, out);
      encodeAd(view, out);
      out.writeLong(adsSeen);
    }

    static Candidates decode(Decoder in) {
      return new Candidates(decodeAd(Trigger.CLICK, in), decodeAd(Trigger.VIEW, in), in.readLong());
    }
  }

  AdTriggers(long clickWindow, long viewWindow) {
    this.clickWindow = clickWindow;
    this.viewWindow = viewWindow;
  }

  void add(Event event) {
    if (event.kind() == EventKind.CLICK) {
      click = new Ad(Trigger.CLICK, ++adsSeen, event.timeMicros(), event.campaign());
    } else if (event.kind() == EventKind.IMPRESSION) {
      view = new Ad(Trigger.VIEW, ++adsSeen, event.timeMicros(), event.campaign());
    }
  }

  Candidates candidates() {
    return new Candidates(click, view, adsSeen);
  }

  /** The ad that triggers a conversion, which uses up every ad before that conversion. */
  @Nullable Ad claim(Candidates candidates) {
    Ad winner = isUnused(candidates.click()) ? candidates.click() : candidates.view();
    if (!isUnused(winner)) {
      return null;
    }
    usedUp = candidates.adsSeen();
    return winner;
  }

  /** Those of some candidates that no conversion has used up. */
  List<Ad> unused(Candidates candidates) {
    return Stream.of(candidates.click(), candidates.view()).filter(this::isUnused).toList();
  }

  private boolean isUnused(@Nullable Ad ad) {
    return ad != null && ad.number() > usedUp;
  }

  void advanceTo(long time) {
    if (click != null && click.time() + clickWindow < time) {
      click = null;
    }
    if (view != null && view.time() + viewWindow < time) {
      view = null;
    }
  }

  long deadline() {
    return Math.min(
        click == null ? Fold.END : click.time() + clickWindow + 1,
        view == null ? Fold.END : view.time() + viewWindow + 1);
  }

  void save(Encoder out) {
    candidates().encode(out);
    out.writeLong(usedUp);
  }

  void restore(Decoder in) {
    Candidates saved = Candidates.decode(in);
    click = saved.click();
    view = saved.view();
    adsSeen = saved.adsSeen();
    usedUp = in.readLong();
  }

  private static void encodeAd(@Nullable Ad ad, Encoder out) {
    out.writeLong(ad == null ? 0 : ad.number());
    if (ad != null) {
      out.writeLong(ad.time());
      out.writeString(ad.campaign());
    }
  }

  private static @Nullable Ad decodeAd(Trigger kind, Decoder in) {
    long number = in.readLong();
    return number == 0 ? null : new Ad(kind, number, in.readLong(), in.readNullableString());
  }
}
