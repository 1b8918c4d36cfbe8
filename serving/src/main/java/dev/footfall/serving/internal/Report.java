package dev.footfall.serving.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.options.ReportOptions;
import dev.footfall.options.internal.ReportSettings;
import dev.footfall.pipelines.internal.Console;
import dev.footfall.pipelines.internal.ServingCommand;
import dev.footfall.serving.internal.files.FileStore;
import dev.footfall.serving.internal.report.ReportData;
import dev.footfall.serving.internal.report.ReportPage;
import dev.footfall.serving.internal.store.Store;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.Storage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.apache.beam.sdk.options.PipelineOptions;

/** Writes an output folder's report to a file. */
public final class Report implements ServingCommand.Work {
  @Override
  public String name() {
    return "report";
  }

  @Override
  public void run(PipelineOptions all, Console console) throws IOException {
    ReportSettings settings = ReportSettings.of(all.as(ReportOptions.class));
    String account = settings.account();
    String output = settings.output();
    AnalyzedFolder folder = new AnalyzedFolder(settings.input());

    ReportData data;
    try (Store store = new FileStore(List.of(folder.root()), Duration.ofHours(1))) {
      data = store.read(snapshot -> ReportData.ofFile(folder, snapshot, settings));
    }
    if (data.names().isEmpty() && account != null) {
      throw new UnusableInputException(
          "The account "
              + account
              + " has no events on these days. Check --account against the daily table.");
    }
    // A web server may be reading the earlier page.
    Storage.of(output).put(output, new ByteArrayInputStream(ReportPage.of(data).getBytes(UTF_8)));
    data.notes().forEach(console::warn);
    if (!data.missing().isEmpty()) {
      console.warn(
          "The folder lacks these tables, and each panel that needs one says so: "
              + String.join(", ", data.missing())
              + ".");
    }
    console.print(
        (data.names().isEmpty() ? "There are no events to report on. " : "")
            + "The report is in "
            + output);
  }
}
