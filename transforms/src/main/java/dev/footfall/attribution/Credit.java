package dev.footfall.attribution;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * A conversion's share for one model, campaign and channel. A conversion that no touch earned has
 * one credit a model, with neither campaign nor channel.
 *
 * @param conversionId that of a {@link Conversion}
 * @param account the report suite, app or advertiser
 * @param visitorId null if the conversion has no visitor
 * @param date the conversion's local day
 * @param model the model
 * @param campaign the touches' campaign
 * @param channel the touches' channel
 * @param weight above 0, and at most 1
 * @param revenue the weight times the conversion's revenue
 */
public record Credit(
    String conversionId,
    String account,
    @Nullable String visitorId,
    LocalDate date,
    Model model,
    @Nullable String campaign,
    @Nullable String channel,
    double weight,
    double revenue) {}
