package dev.footfall.serving.internal.publish;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimap;
import dev.footfall.attribution.internal.LiveTriggers;
import dev.footfall.event.Event;
import dev.footfall.event.Visitor;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.FoldKey;
import dev.footfall.fold.Rule;
import dev.footfall.fold.internal.KeptKey;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.folder.internal.Ledger;
import dev.footfall.folder.internal.PublishedFolder;
import dev.footfall.options.internal.AnalyzeSettings;
import dev.footfall.options.internal.FlagValues;
import dev.footfall.serving.internal.files.Key;
import dev.footfall.serving.internal.hbase.Layout;
import dev.footfall.stage.internal.KeptState;
import dev.footfall.stage.internal.Stage;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Loads the live triggers of the visitors in one state file.
 *
 * @param orders the state files that hold the orders past the horizon, which use ads up too
 */
record TriggerLoad(
    InputFile file, List<InputFile> orders, Map<FoldKey, List<Rule>> rules, Horizons horizons)
    implements Load {

  /** A trigger as it is stored. */
  record Stored(String kind, @Nullable String campaign, String time, String until) {}

  /** Those of a folder's latest state. A stream has one only between its runs. */
  static List<Load> of(PublishedFolder folder, Consumer<String> warn) throws IOException {
    Optional<Ledger> ledger = folder.ledger();
    if (ledger.isEmpty() || folder.isClaimed()) {
      warn.accept(
          folder.root()
              + " holds no state, so no triggers are loaded. A stream leaves its state there only after --stopAtEnd.");
      return List.of();
    }
    Checkpoint state = ledger.get().latest();
    Map<FoldKey, List<Rule>> rules = AnalyzeSettings.rulesOf(ledger.get().flags());
    Map<String, InputFile> found = folder.files("_state");
    ListMultimap<FoldKey, InputFile> files = ArrayListMultimap.create();
    for (String path : state.stateFiles()) {
      // Reading a file that is missing refuses it by name.
      files.put(
          Stage.ofStateFile(path),
          found.getOrDefault(path, new InputFile(folder.root() + "/" + path, 0, 0)));
    }
    List<InputFile> orders = List.copyOf(files.get(FoldKey.ORDER));
    return files.get(FoldKey.VISITOR).stream()
        .<Load>map(file -> new TriggerLoad(file, orders, rules, state.horizons()))
        .toList();
  }

  @Override
  public String part() {
    return Layout.TRIGGERS;
  }

  @Override
  public List<InputFile> files() {
    return Lists.asList(file, orders.toArray(InputFile[]::new));
  }

  @Override
  public void writeTo(CellWriter cells) throws IOException {
    Multimap<Visitor, Event> open = ArrayListMultimap.create();
    for (InputFile held : orders) {
      KeptState.addOpenOrders(
          held.path(), requireNonNull(rules.get(FoldKey.ORDER)), horizons, open);
    }
    LiveTriggers triggers = new LiveTriggers(requireNonNull(rules.get(FoldKey.VISITOR)));
    KeptState.forEachKey(
        file.path(),
        (kept, state) ->
            write(
                kept.with(open.get(kept.key())),
                horizons.of(kept.key().account()),
                triggers,
                cells));
  }

  /**
   * The cell lives for what is left of the windows by the data's own clock, which may be behind.
   */
  private static void write(KeptKey kept, long horizon, LiveTriggers triggers, CellWriter cells)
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
      Key visitor = new Key(kept.key().account(), kept.key().key());
      cells.json(Layout.Family.TRIGGERS, visitor, stored, Duration.of(life, ChronoUnit.MICROS));
    }
  }
}
