package dev.footfall.serving.internal.api;

import com.google.common.base.Strings;
import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.folder.internal.PublishedFolder;
import dev.footfall.options.internal.DayRange;
import dev.footfall.options.internal.ShopFunnel;
import dev.footfall.schema.internal.Table;
import dev.footfall.serving.internal.report.ReportData;
import dev.footfall.serving.internal.report.ReportPage;
import dev.footfall.serving.internal.report.ServedReport;
import dev.footfall.serving.internal.store.Snapshot;
import dev.footfall.serving.internal.store.Store;
import dev.footfall.source.UnusableInputException;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * {@code /}: the report, of the accounts that the caller may read. With no folder, the list of
 * routes. Links gather parameters such as {@code utm_source}, so unknown ones pass here.
 */
final class ReportRoute implements Route {
  /** Each takes one of the server's turns, which the other routes need. */
  private static final int MOST_WAITING = 8;

  private final ShopFunnel funnel;
  private final Semaphore waiting = new Semaphore(MOST_WAITING);
  private volatile @Nullable ServedReport latest;

  ReportRoute(ShopFunnel funnel) {
    this.funnel = funnel;
  }

  @Override
  public Store.Question<String> prepare(Parameters parameters, Grant grant) {
    ServedReport.Request request = request(parameters, grant);
    return snapshot -> {
      ReportData data = answer(request, snapshot);
      return data == null ? HomePage.HTML : ReportPage.of(data);
    };
  }

  /** The same without the page, as JSON. */
  Store.Question<String> prepareData(Parameters parameters, Grant grant) {
    ServedReport.Request request = request(parameters, grant);
    return snapshot -> {
      ReportData data = answer(request, snapshot);
      if (data == null) {
        throw new RequestFailure(
            RequestFailure.Kind.NOT_FOUND, "There is no report without a daily table.");
      }
      return ReportPage.json(data);
    };
  }

  private static ServedReport.Request request(Parameters parameters, Grant grant) {
    String account = Strings.emptyToNull(parameters.optional("account"));
    try {
      return new ServedReport.Request(
          grant.accounts(),
          account == null ? null : grant.account(account, Set.of()),
          DayRange.of(
              Strings.emptyToNull(parameters.optional("from")),
              Strings.emptyToNull(parameters.optional("to"))));
    } catch (UnusableInputException e) {
      throw new RequestFailure(RequestFailure.Kind.MALFORMED, String.valueOf(e.getMessage()));
    }
  }

  private @Nullable ReportData answer(ServedReport.Request request, Snapshot snapshot)
      throws IOException {
    Optional<PublishedFolder> folder = snapshot.analyzedFolder();
    ServedReport report = folder.isEmpty() ? null : reportOf(folder.get());
    if (report == null) {
      return null;
    } else if (report.isWarm(request)) {
      return report.answer(request, snapshot);
    } else if (!waiting.tryAcquire()) {
      throw new RequestFailure(
          RequestFailure.Kind.UNAVAILABLE, "The report is being made. Try again shortly.");
    }
    try {
      return report.answer(request, snapshot);
    } catch (IOException | UnusableInputException e) {
      // Its files may have moved, so the next try lists them again.
      latest = null;
      throw e;
    } finally {
      waiting.release();
    }
  }

  private synchronized @Nullable ServedReport reportOf(PublishedFolder published)
      throws IOException {
    ServedReport report = latest;
    if (report == null || !report.isCurrent(published.run())) {
      AnalyzedFolder folder = new AnalyzedFolder(published);
      report =
          folder.filesOf(Table.DAILY).isEmpty()
              ? null
              : new ServedReport(published.run(), folder, funnel);
      latest = report;
    }
    return report;
  }
}
