package dev.footfall.source.internal;

import dev.footfall.storage.internal.InputFile;
import java.util.List;
import java.util.Set;

/**
 * What a format finds among listed files.
 *
 * @param planned every data file of the sets that are to be read
 * @param others the files that are in none of its sets
 * @param folders those in which any other file is no data, unless the user names it
 */
public record FileSets(List<PlannedInput> planned, List<InputFile> others, Set<String> folders) {}
