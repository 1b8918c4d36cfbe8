package dev.footfall.pipelines.internal;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import dev.footfall.folder.internal.Json;
import dev.footfall.options.StatusOptions;
import dev.footfall.options.internal.FlagValues;
import dev.footfall.source.internal.Spelling;
import dev.footfall.status.internal.FolderStatus;
import dev.footfall.status.internal.StatusReader;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says what an output folder holds, and fails if that is stale. */
public final class Status extends Command<StatusOptions> {
  private enum Form {
    TEXT,
    JSON
  }

  public Status() {
    super(
        "status",
        StatusOptions.class,
        "Prints the last run, newest events, gaps, rejects and files of analyze, and can alarm on stale data.",
        "--input=tables/ --maxAge=36h --format=json");
  }

  @Override
  boolean usesRunner() {
    return false;
  }

  @Override
  protected void run(StatusOptions options, Console console) throws IOException {
    String input = FlagValues.onlyInput(options, "FOLDER");
    Form form =
        FlagValues.choice("format", requireNonNullElse(options.getFormat(), "text"), Form.class);
    String maxAge = options.getMaxAge();
    Duration oldest = maxAge == null ? null : FlagValues.duration("maxAge", maxAge);
    FlagValues.refuseUnused("account", oldest == null ? options.getAccount() : null, "--maxAge");
    FolderStatus status = StatusReader.read(input, Instant.now(), options.getAskKafka());
    console.print(
        form == Form.JSON
            ? Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(status)
            : StatusText.of(status));
    if (oldest != null) {
      checkFresh(status, options.getAccount(), oldest);
    }
  }

  private static void checkFresh(FolderStatus status, @Nullable String only, Duration oldest) {
    Map<String, FolderStatus.Account> accounts =
        Maps.filterKeys(status.accounts(), name -> only == null || only.equals(name));
    List<String> stale = new ArrayList<>();
    accounts.forEach(
        (name, account) -> {
          if (account.ageSeconds() > oldest.toSeconds()) {
            stale.add(name + " (" + account.newestEvent() + ")");
          }
        });
    if (accounts.isEmpty()) {
      throw new StaleDataException(
          "%s has no events%s."
              .formatted(status.folder(), only == null ? "" : " of the account " + only));
    } else if (!stale.isEmpty()) {
      throw new StaleDataException(
          "%s is stale. The newest event is over %s old for %s."
              .formatted(status.folder(), FlagValues.spell(oldest), Spelling.few(stale)));
    }
  }
}
