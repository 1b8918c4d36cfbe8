package dev.footfall.source.internal;

import java.io.Serializable;

/**
 * Some whole rows of a large file, which one worker reads while others read the rest.
 *
 * @param start the offset of its first byte
 * @param end the offset after its last
 * @param linesBefore how many lines come before it; in Parquet, rows
 * @param lastLine the number of its last; the greatest long if that is the file's last
 */
public record FilePart(long start, long end, long linesBefore, long lastLine)
    implements Serializable {}
