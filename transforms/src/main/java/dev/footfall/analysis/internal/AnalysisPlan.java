package dev.footfall.analysis.internal;

import dev.footfall.currency.internal.Rates;
import dev.footfall.fold.Rule;
import dev.footfall.sample.internal.Sampler;
import dev.footfall.spend.internal.SpendFile;
import dev.footfall.table.internal.Table;
import dev.footfall.table.internal.TableSchemas;
import dev.footfall.touch.ChannelGroups;
import dev.footfall.uniques.internal.SketchSize;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What {@code analyze} does with events once they are parsed.
 *
 * @param rules in the order in which they run
 * @param tables those to write
 * @param rates null to leave amounts in their own currency
 * @param spend null if no file is named
 * @param lateness in microseconds
 */
public record AnalysisPlan(
    List<Rule> rules,
    Set<Table> tables,
    TableSchemas schemas,
    ChannelGroups channelGroups,
    SketchSize sketchSize,
    Sampler sampler,
    @Nullable Rates rates,
    @Nullable SpendFile spend,
    long lateness,
    double maxRejectShare)
    implements Serializable {}
