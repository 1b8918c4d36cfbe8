package dev.footfall.forget.internal;

import dev.footfall.table.internal.StagedFile;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one task did.
 *
 * @param replacements files that take the place, and the name, of published ones
 * @param erasedRows by table
 * @param found the hashes of the forgotten ids that it met
 * @param shared the hashes of the erased visitors that a user who stays was seen on
 * @param quotes of the rejects that it blanked; see {@link RejectExamples}
 * @param shares what to take out of the totals in the kept states
 * @param totalsAreStale whether it erased rows that it could not take out of the totals
 */
record ErasureReport(
    List<StagedFile> replacements,
    Map<String, Long> erasedRows,
    Set<Long> found,
    Set<Long> shared,
    Set<String> quotes,
    List<Share.Stored> shares,
    boolean totalsAreStale) {}
