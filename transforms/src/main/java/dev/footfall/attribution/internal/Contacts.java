package dev.footfall.attribution.internal;

import dev.footfall.attribution.Conversion;
import dev.footfall.attribution.Trigger;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Erasure;
import dev.footfall.fold.Fold;
import org.jspecify.annotations.Nullable;

/** The touches and ads that a person's devices have handed over. */
final class Contacts {
  private static final long NEVER = Long.MIN_VALUE;

  private final AttributionRule rule;
  private final TouchHistory history;
  private final AdTriggers triggers;

  /** An ad from before this is used up, even if a login brings it only later. */
  private long lastTriggered = NEVER;

  Contacts(AttributionRule rule) {
    this.rule = rule;
    this.history = new TouchHistory(rule.policy(), 0);
    this.triggers = new AdTriggers(rule.clickWindow(), rule.viewWindow());
  }

  void add(Contact contact, @Nullable String device, long now) {
    advanceTo(now);
    Trigger ad = contact.ad();
    if (ad == null) {
      history.insert(contact.time(), contact.tags(), contact.session(), device, now);
    } else {
      boolean isUsed = contact.isUsed() || (contact.time() <= lastTriggered && lastTriggered < now);
      triggers.add(ad, contact.time(), contact.tags().campaign(), device, isUsed);
    }
  }

  /** What earned an order or goal. It uses its ads up. */
  Cause causeOf(Conversion conversion, long now, @Nullable String userId) {
    advanceTo(now);
    AdTriggers.Candidates ads = triggers.candidates();
    AdTriggers.Ad claimed = triggers.claim(ads);
    lastTriggered = claimed == null ? lastTriggered : now;
    return Cause.of(
        history.journey(conversion.sessionId(), now),
        ads,
        claimed,
        userId,
        history.endsOnAnotherDeviceThan(conversion.visitorId()));
  }

  void advanceTo(long time) {
    history.advanceTo(time);
    triggers.advanceTo(time);
    if (lastTriggered != NEVER && lastTriggered + rule.longestWindow() < time) {
      lastTriggered = NEVER;
    }
  }

  long deadline() {
    return Math.min(
        Math.min(history.deadline(), triggers.deadline()),
        lastTriggered == NEVER ? Fold.END : lastTriggered + rule.longestWindow() + 1);
  }

  void erase(Erasure erased) {
    boolean hadAds = triggers.deadline() != Fold.END;
    history.erase(erased);
    triggers.erase(erased);
    if (hadAds && triggers.deadline() == Fold.END) {
      lastTriggered = NEVER;
    }
  }

  void save(Encoder out) {
    history.save(out);
    triggers.save(out);
    out.writeLong(lastTriggered);
  }

  void restore(Decoder in, int version) {
    history.restore(in, version);
    triggers.restore(in, version);
    lastTriggered = in.readLong();
  }
}
