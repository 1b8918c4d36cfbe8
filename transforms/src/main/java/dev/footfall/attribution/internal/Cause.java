package dev.footfall.attribution.internal;

import dev.footfall.attribution.Attribute;
import dev.footfall.attribution.Conversion;
import dev.footfall.attribution.Credit;
import dev.footfall.attribution.Model;
import dev.footfall.attribution.NoTrigger;
import dev.footfall.attribution.Trigger;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Figure;
import dev.footfall.touch.ChannelGroups;
import dev.footfall.touch.TrafficSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What earned a conversion: its touches, and its trigger or the reason why it has none.
 *
 * @param userId whose it is, if a user's
 * @param isAcrossDevices whether its last touch was on another device
 */
record Cause(
    Journey journey,
    @Nullable Trigger trigger,
    @Nullable String triggerCampaign,
    @Nullable NoTrigger noTrigger,
    @Nullable String userId,
    boolean isAcrossDevices) {
  static final Cause UNKNOWN = ofUser(null);

  /** Says only whose a conversion is. */
  static Cause ofUser(@Nullable String userId) {
    return new Cause(Journey.EMPTY, null, null, NoTrigger.NO_AD, userId, false);
  }

  /** With the ad that a conversion claimed, if any, from its candidates. */
  static Cause of(
      Journey journey,
      AdTriggers.Candidates ads,
      AdTriggers.@Nullable Ad claimed,
      @Nullable String userId,
      boolean isAcrossDevices) {
    if (claimed != null) {
      return new Cause(journey, claimed.kind(), claimed.campaign(), null, userId, isAcrossDevices);
    }
    NoTrigger why =
        ads.click() == null && ads.view() == null ? NoTrigger.NO_AD : NoTrigger.NO_NEW_AD;
    return new Cause(journey, null, null, why, userId, isAcrossDevices);
  }

  /** As if its last touch had been its only one. It must have one. */
  Cause withLastTouchOnly() {
    Journey.Stop last =
        new Journey.Stop(
            journey.stops().get(0).source(), 1, /* first= */ true, /* last= */ true, 1);
    return new Cause(
        new Journey(List.of(last)), trigger, triggerCampaign, noTrigger, userId, isAcrossDevices);
  }

  /** Emits a conversion with this as its cause, and its credit under each model. */
  void credit(Conversion gathered, AttributionRule rule, Emitter out) {
    ChannelGroups groups = rule.policy().touches().groups();
    List<TrafficSource> sources =
        journey.stops().stream().map(stop -> groups.classify(stop.source())).toList();
    Conversion conversion =
        new Conversion(
            gathered.conversionId(),
            gathered.account(),
            gathered.visitorId(),
            userId != null ? userId : gathered.visitorId(),
            gathered.sessionId(),
            gathered.time(),
            gathered.localTime(),
            gathered.orderId(),
            gathered.goal(),
            gathered.revenue(),
            gathered.currency(),
            gathered.isAmendment(),
            sources.isEmpty() ? TrafficSource.DIRECT : sources.get(0),
            trigger,
            triggerCampaign,
            gathered.isRefund() && trigger == null ? NoTrigger.REFUND : noTrigger,
            gathered.items(),
            gathered.kept());
    out.emit(Attribute.CONVERSIONS, conversion);
    if (isAcrossDevices) {
      out.emit(
          Figure.OUTLET,
          new Figure(conversion.account(), Attribute.CROSS_DEVICE_REVENUE, conversion.revenue()));
    }
    for (Model model : rule.models()) {
      double[] shares = journey.weights(model);
      if (shares.length == 0) {
        out.emit(Attribute.CREDITS, creditOf(conversion, model, TrafficSource.DIRECT, 1));
      }
      for (int i = 0; i < shares.length; i++) {
        if (shares[i] > 0) {
          out.emit(Attribute.CREDITS, creditOf(conversion, model, sources.get(i), shares[i]));
        }
      }
    }
  }

  private static Credit creditOf(
      Conversion conversion, Model model, TrafficSource source, double share) {
    return new Credit(
        conversion.conversionId(),
        conversion.account(),
        conversion.visitorId(),
        conversion.personId(),
        conversion.localTime().toLocalDate(),
        model,
        source,
        conversion.isRefund() || conversion.isAmendment() ? 0 : share,
        share * conversion.revenue().doubleValue());
  }

  void encode(Encoder out) {
    journey.encode(out);
    ConversionCodec.writeConstant(trigger, out);
    out.writeString(triggerCampaign);
    ConversionCodec.writeConstant(noTrigger, out);
    out.writeString(userId);
    out.writeBoolean(isAcrossDevices);
  }

  static Cause decode(Decoder in, int version) {
    return new Cause(
        Journey.decode(in, version),
        ConversionCodec.constant(Trigger.class, in),
        in.readNullableString(),
        ConversionCodec.constant(NoTrigger.class, in),
        in.readNullableString(),
        in.readBoolean());
  }
}
