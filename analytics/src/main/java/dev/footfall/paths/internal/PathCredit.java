package dev.footfall.paths.internal;

import org.jspecify.annotations.Nullable;

/**
 * What a model gives a channel.
 *
 * @param channel null for the conversions that had no touch
 */
public record PathCredit(
    PathModel model, @Nullable String channel, double conversions, double revenue) {}
