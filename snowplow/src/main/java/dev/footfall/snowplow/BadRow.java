package dev.footfall.snowplow;

/**
 * A record or event that could not be used.
 *
 * @param type the name of its schema, such as {@code schema_violations}
 * @param json the self-describing bad row, on one line
 */
public record BadRow(String type, String json) {}
