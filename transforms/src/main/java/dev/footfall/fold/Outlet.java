package dev.footfall.fold;

import dev.footfall.codec.Codec;
import java.io.Serializable;

/**
 * A named kind of result.
 *
 * @param name unique among the rules that run together
 * @param codec of the results
 * @param <T> the type of the results
 */
public record Outlet<T>(String name, Codec<T> codec) implements Serializable {}
