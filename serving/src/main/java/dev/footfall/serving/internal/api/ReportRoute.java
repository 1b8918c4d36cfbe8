package dev.footfall.serving.internal.api;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.folder.internal.PublishedFolder;
import dev.footfall.options.internal.DayRange;
import dev.footfall.schema.internal.Table;
import dev.footfall.serving.internal.report.ReportData;
import dev.footfall.serving.internal.report.ReportPage;
import dev.footfall.serving.internal.report.Scope;
import dev.footfall.serving.internal.store.Snapshot;
import dev.footfall.serving.internal.store.Store;
import dev.footfall.source.UnusableInputException;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;

/**
 * {@code /}: the report, of the accounts that the caller may read. With no folder, the list of
 * routes.
 */
final class ReportRoute implements Route {
  /** A stream adds files all through one run. */
  private static final Duration KEPT_FOR = Duration.ofMinutes(5);

  private static final int MOST_KEPT = 16;

  /** Each takes one of the server's turns, which the other routes need. */
  private static final int MOST_WAITING = 8;

  private final Semaphore waiting = new Semaphore(MOST_WAITING);

  private final Cache<Key, String> pages =
      CacheBuilder.newBuilder().maximumSize(MOST_KEPT).expireAfterWrite(KEPT_FOR).build();

  private record Key(int run, Scope scope) {}

  @Override
  public Store.Question<String> prepare(Parameters parameters, Grant grant) {
    parameters.checkAreAmong("account", "from", "to");
    String account = parameters.optional("account");
    Set<String> accounts =
        account == null ? grant.accounts() : Set.of(grant.account(account, Set.of()));
    Scope scope = new Scope(accounts, days(parameters), grant.accounts() == null);
    return snapshot -> {
      Optional<PublishedFolder> folder = snapshot.analyzedFolder();
      return folder.isEmpty()
          ? HomePage.HTML
          : page(new Key(snapshot.run(), scope), folder.get(), snapshot);
    };
  }

  private static DayRange days(Parameters parameters) {
    try {
      return DayRange.of(parameters.optional("from"), parameters.optional("to"));
    } catch (UnusableInputException e) {
      throw new RequestFailure(RequestFailure.Kind.MALFORMED, String.valueOf(e.getMessage()));
    }
  }

  private String page(Key key, PublishedFolder folder, Snapshot snapshot) throws IOException {
    String page = pages.getIfPresent(key);
    if (page != null) {
      return page;
    } else if (!waiting.tryAcquire()) {
      throw new RequestFailure(
          RequestFailure.Kind.UNAVAILABLE, "The report is being made. Try again shortly.");
    }
    try {
      return make(key, folder, snapshot);
    } finally {
      waiting.release();
    }
  }

  /** One at a time, since each sorts all the folder's sessions. */
  private synchronized String make(Key key, PublishedFolder published, Snapshot snapshot)
      throws IOException {
    String page = pages.getIfPresent(key);
    if (page == null) {
      AnalyzedFolder folder = new AnalyzedFolder(published);
      page =
          folder.filesOf(Table.DAILY).isEmpty()
              ? HomePage.HTML
              : ReportPage.of(ReportData.of(folder, snapshot, key.scope()));
      pages.put(key, page);
    }
    return page;
  }
}
