package dev.footfall.attribution.internal;

import dev.footfall.attribution.Trigger;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Erasure;
import dev.footfall.fold.Fold;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One visitor's or person's latest ad click and impression. Whether a conversion is a refund is
 * known only when it closes, so it takes its {@link Candidates} at its first row and claims one
 * later.
 */
final class AdTriggers {
  private final long clickWindow;
  private final long viewWindow;
  private @Nullable Ad click;
  private @Nullable Ad view;
  private long adsSeen;

  /** Ads up to this number came before the last triggered conversion. */
  private long usedUp;

  /**
   * An ad event, numbered from 1 as they came.
   *
   * @param device among a person's ads, the visitor who saw it
   */
  record Ad(
      Trigger kind, long number, long time, @Nullable String campaign, @Nullable String device) {}

  /** The ads within their windows at a conversion's first row. */
  record Candidates(@Nullable Ad click, @Nullable Ad view, long adsSeen) {
    void encode(Encoder out) {
      encodeAd(click, out);
      encodeAd(view, out);
      out.writeLong(adsSeen);
    }

    static Candidates decode(Decoder in, int version) {
      return new Candidates(
          decodeAd(Trigger.CLICK, in, version), decodeAd(Trigger.VIEW, in, version), in.readLong());
    }
  }

  AdTriggers(long clickWindow, long viewWindow) {
    this.clickWindow = clickWindow;
    this.viewWindow = viewWindow;
  }

  /** Takes an ad, unless a later one of its kind is known, as when a login brings an old one. */
  void add(
      Trigger kind, long time, @Nullable String campaign, @Nullable String device, boolean isUsed) {
    Ad known = kind == Trigger.CLICK ? click : view;
    if (known == null || known.time() <= time) {
      Ad ad = new Ad(kind, isUsed ? -1 : ++adsSeen, time, campaign, device);
      if (kind == Trigger.CLICK) {
        click = ad;
      } else {
        view = ad;
      }
    }
  }

  void erase(Erasure erased) {
    click = click != null && erased.hasVisitor(click.device()) ? null : click;
    view = view != null && erased.hasVisitor(view.device()) ? null : view;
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

  boolean isUnused(@Nullable Ad ad) {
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

  void restore(Decoder in, int version) {
    Candidates saved = Candidates.decode(in, version);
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
      out.writeString(ad.device());
    }
  }

  private static @Nullable Ad decodeAd(Trigger kind, Decoder in, int version) {
    long number = in.readLong();
    return number == 0
        ? null
        : new Ad(
            kind,
            number,
            in.readLong(),
            in.readNullableString(),
            version == 1 ? null : in.readNullableString());
  }
}
