package dev.footfall.recordstream.internal;

import dev.footfall.table.internal.StagedFile;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a shard's flush has staged.
 *
 * @param number of the flush, from 1
 * @param offsets for each partition's label, the offset before which the shard has staged
 *     everything
 * @param staging the folder to delete once the files are published; null if nothing was written
 */
record ShardReport(
    int shard,
    long number,
    boolean last,
    List<StagedFile> files,
    @Nullable String staging,
    RecordTally tally,
    Map<String, Long> offsets) {}
