package dev.footfall.adobe.internal;

import org.jspecify.annotations.Nullable;

/**
 * What is known of a hit file before its rows.
 *
 * @param source the file's path, for messages
 * @param suite the report suite, if the file's name gives it
 */
public record Feed(String source, Header header, Lookups lookups, @Nullable String suite) {}
