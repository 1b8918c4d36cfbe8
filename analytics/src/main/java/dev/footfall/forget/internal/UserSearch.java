package dev.footfall.forget.internal;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import dev.footfall.event.Erasure;
import dev.footfall.event.Event;
import dev.footfall.event.Visitor;
import dev.footfall.fold.FoldKey;
import dev.footfall.fold.Rule;
import dev.footfall.folder.internal.Forgotten;
import dev.footfall.folder.internal.Json;
import dev.footfall.schema.internal.Table;
import dev.footfall.stage.internal.KeptState;
import dev.footfall.stage.internal.KeyState;
import dev.footfall.stage.internal.Stage;
import dev.footfall.storage.internal.S3Clients;
import dev.footfall.table.internal.SetAside;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.jspecify.annotations.Nullable;

/** Finds the devices and orders of the users who are to be erased, before anything is. */
final class UserSearch {
  /** Those that say which user a row is of. */
  static final ImmutableSet<Table> TABLES =
      ImmutableSet.of(
          Table.EVENTS,
          Table.IDENTITIES,
          Table.TOUCHES,
          Table.SESSIONS,
          Table.CONVERSIONS,
          Table.ATTRIBUTION);

  private static final ImmutableList<String> COLUMNS =
      ImmutableList.<String>builder().addAll(StoredRow.ID_COLUMNS).add("event_id").build();

  private final Forgotten forgotten;
  private final Found found = Found.nothing();

  /**
   * Hashes, as {@link Forgotten} has them.
   *
   * @param users those who were met
   * @param devices the visitors that they were seen on
   * @param rows their orders, and their events that have no visitor
   */
  record Found(Set<Long> users, Set<Long> devices, Set<Long> rows) {
    static Found nothing() {
      return new Found(new HashSet<>(), new HashSet<>(), new HashSet<>());
    }

    void add(Found other) {
      users.addAll(other.users);
      devices.addAll(other.devices);
      rows.addAll(other.rows);
    }
  }

  /**
   * Some files to search, by their full paths.
   *
   * @param rules those of their stage if they are states; null if they are tables
   */
  record Task(List<String> paths, @Nullable List<Rule> rules) implements Serializable {}

  private UserSearch(Forgotten forgotten) {
    this.forgotten = forgotten;
  }

  private void searchRow(StoredRow row) {
    if (isErased(row.owner())) {
      addRow(
          row.text("account"),
          row.nullableText("visitor_id"),
          row.laterText("order_id"),
          row.laterText("event_id"));
    }
  }

  private void searchState(String path, List<Rule> rules) throws IOException {
    FoldKey stage = Stage.ofStateFile(path);
    KeptState.forEachKey(
        path,
        (kept, state) -> {
          if (state != null) {
            searchKey(stage, rules, kept.key(), state);
          }
          kept.events().forEach(this::searchEvent);
        });
  }

  private void searchEvent(Event event) {
    if (isErased(event.loginId())) {
      addRow(event.account(), event.visitorId(), event.orderId(), event.eventId());
    }
  }

  private void searchTable(String path) throws IOException {
    if (SetAside.areIn(path)) {
      SetAside.forEach(path, row -> searchEvent(row.event()));
    } else {
      StoredRow.forEach(path, COLUMNS, this::searchRow);
    }
  }

  private void searchKey(FoldKey stage, List<Rule> rules, Visitor key, KeyState state) {
    Witness witness = new Witness();
    if (stage == FoldKey.VISITOR && KeptState.restore(rules, key, state).belongsTo(witness)) {
      addRow(key.account(), key.id(), null, null);
    } else if (stage == FoldKey.PERSON && isErased(key.id())) {
      KeptState.restore(rules, key, state).erase(witness);
      witness.devices.forEach(device -> addRow(key.account(), device, null, null));
    } else if (stage == FoldKey.ORDER) {
      KeptState.restore(rules, key, state).erase(witness);
      if (witness.metUser) {
        addRow(key.account(), null, key.key(), null);
      }
    }
  }

  private boolean isErased(@Nullable String userId) {
    if (userId == null || !forgotten.hasUser(userId)) {
      return false;
    }
    found.users().add(Forgotten.hashOfUser(userId));
    return true;
  }

  private void addRow(
      String account,
      @Nullable String visitorId,
      @Nullable String orderId,
      @Nullable String eventId) {
    if (visitorId != null) {
      found.devices().add(Forgotten.hashOfVisitor(visitorId));
    }
    if (orderId != null) {
      found.rows().add(Forgotten.hashOfOrder(account, orderId));
    } else if (visitorId == null && eventId != null) {
      found.rows().add(Forgotten.hashOfEvent(account, eventId));
    }
  }

  /**
   * A fold shows whom it holds only by asking whether they are erased. This notes the questions.
   */
  private final class Witness implements Erasure {
    final Set<String> devices = new HashSet<>();
    boolean metUser;

    @Override
    public boolean hasVisitor(@Nullable String visitorId) {
      if (visitorId != null) {
        devices.add(visitorId);
      }
      return false;
    }

    @Override
    public boolean hasUser(@Nullable String userId) {
      boolean has = isErased(userId);
      metUser |= has;
      return has;
    }
  }

  /** Gives what each task has {@link Found}, as JSON. */
  static final class SearchFn extends DoFn<Task, String> {
    private static final long serialVersionUID = 1;

    private final String list;

    SearchFn(String list) {
      this.list = list;
    }

    @ProcessElement
    public void process(@Element Task task, PipelineOptions options, OutputReceiver<String> out)
        throws IOException {
      S3Clients.configure(options);
      UserSearch search = new UserSearch(Forgotten.read(list));
      List<Rule> rules = task.rules();
      for (String path : task.paths()) {
        if (rules == null) {
          search.searchTable(path);
        } else {
          search.searchState(path, rules);
        }
      }
      out.output(Json.write(search.found));
    }
  }
}
