package dev.footfall.serving.internal.publish;

import dev.footfall.analysis.internal.KeptVisitors;
import dev.footfall.attribution.internal.LiveTriggers;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.Rule;
import dev.footfall.fold.internal.KeptVisitor;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.folder.internal.Ledger;
import dev.footfall.folder.internal.PublishedFolder;
import dev.footfall.options.AnalyzeOptions;
import dev.footfall.options.internal.AnalyzeSettings;
import dev.footfall.options.internal.FlagValues;
import dev.footfall.options.internal.KeptFlags;
import dev.footfall.serving.internal.files.Key;
import dev.footfall.serving.internal.hbase.Layout;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import dev.footfall.stream.internal.HandedVisitors;
import dev.footfall.stream.internal.StreamFolder;
import dev.footfall.stream.internal.StreamManifest;
import dev.footfall.stream.internal.StreamPlan;
import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.jspecify.annotations.Nullable;

/**
 * Loads the live triggers of the visitors in one state file.
 *
 * @param horizons of a batch's accounts, in microseconds
 * @param streamHorizon that of all accounts, if the file is a stream's
 */
record TriggerLoad(
    InputFile file, List<Rule> rules, Map<String, Long> horizons, @Nullable Long streamHorizon)
    implements Load {
  /** A trigger as it is stored. */
  record Stored(String kind, @Nullable String campaign, String time, String until) {}

  /** Those of a folder's latest state. A stream has one only between its runs. */
  static List<Load> of(PublishedFolder folder, Consumer<String> warn) throws IOException {
    Optional<Ledger> ledger = folder.ledger();
    if (ledger.isPresent()) {
      Checkpoint state = ledger.get().latest();
      List<Rule> rules = rules(ledger.get().flags());
      Map<String, InputFile> found = folder.files("_state");
      Map<String, Long> horizons = new HashMap<>(state.horizons().byAccount());
      return state.stateFiles().stream()
          // Reading a file that is missing refuses it by name.
          .map(path -> found.getOrDefault(path, new InputFile(folder.root() + "/" + path, 0, 0)))
          .<Load>map(file -> new TriggerLoad(file, rules, horizons, null))
          .toList();
    }
    StreamFolder stream = new StreamFolder(folder.root());
    StreamPlan plan = stream.plan().orElse(null);
    if (plan == null || stream.manifest(plan.run()).map(StreamManifest::finished).isEmpty()) {
      warn.accept(
          folder.root()
              + " holds no state, so no triggers are loaded. A stream leaves its state there only after --stopAtEnd.");
      return List.of();
    }
    List<Rule> rules = rules(plan.flags());
    return stream
        .storage()
        .list(Storage.normalize(stream.resolve(StreamFolder.statePath(plan.run(), ""))))
        .stream()
        .filter(file -> file.name().matches("\\d+\\.state"))
        .<Load>map(file -> new TriggerLoad(file, rules, Map.of(), plan.horizon()))
        .toList();
  }

  private static List<Rule> rules(Map<String, String> kept) throws IOException {
    // A folder from an earlier version lacks the later flags, which this fills in.
    Map<String, String> flags =
        new HashMap<>(
            KeptFlags.request(
                    PipelineOptionsFactory.as(AnalyzeOptions.class), Map.of("channels", ""), kept)
                .flags());
    // No rule needs the files that these name, which may not be on this machine.
    flags.keySet().removeAll(Set.of("currency", "rates", "spend"));
    return AnalyzeSettings.plan(flags).rules();
  }

  @Override
  public String part() {
    return Layout.TRIGGERS;
  }

  @Override
  public List<InputFile> files() {
    return List.of(file);
  }

  @Override
  public void writeTo(CellWriter cells) throws IOException {
    LiveTriggers triggers = new LiveTriggers(rules);
    if (streamHorizon == null) {
      KeptVisitors.read(
          file.path(),
          kept ->
              write(
                  kept,
                  horizons.getOrDefault(kept.visitor().account(), Horizons.NONE),
                  triggers,
                  cells));
    } else {
      long horizon = streamHorizon;
      HandedVisitors.read(file.path(), kept -> write(kept, horizon, triggers, cells));
    }
  }

  /**
   * The cell lives for what is left of the windows by the data's own clock, which may be behind.
   */
  private static void write(KeptVisitor kept, long horizon, LiveTriggers triggers, CellWriter cells)
      throws IOException {
    List<Stored> stored = new ArrayList<>();
    long life = 0;
    for (LiveTriggers.Live live : triggers.of(kept, horizon)) {
      life = Math.max(life, live.until() - Math.max(horizon, live.time()));
      stored.add(
          new Stored(
              FlagValues.label(live.kind()),
              live.campaign(),
              Micros.toInstant(live.time()).toString(),
              Micros.toInstant(live.until()).toString()));
    }
    if (!stored.isEmpty()) {
      Key visitor = new Key(kept.visitor().account(), kept.visitor().key());
      cells.json(Layout.Family.TRIGGERS, visitor, stored, Duration.of(life, ChronoUnit.MICROS));
    }
  }
}
