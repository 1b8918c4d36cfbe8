package dev.footfall.serving.internal;

import dev.footfall.options.UniquesOptions;
import dev.footfall.options.internal.FlagValues;
import dev.footfall.pipelines.internal.Console;
import dev.footfall.pipelines.internal.ServingCommand;
import dev.footfall.serving.internal.api.Grant;
import dev.footfall.serving.internal.api.Parameters;
import dev.footfall.serving.internal.api.RequestFailure;
import dev.footfall.serving.internal.api.UniquesFunction;
import dev.footfall.serving.internal.store.Store;
import dev.footfall.source.UnusableInputException;
import java.io.IOException;
import java.time.Duration;
import org.apache.beam.sdk.options.PipelineOptions;

/** Answers one query, as the server would. */
public final class Uniques implements ServingCommand.Work {
  @Override
  public String name() {
    return "uniques";
  }

  @Override
  public void run(PipelineOptions all, Console console) throws IOException {
    UniquesOptions options = all.as(UniquesOptions.class);
    Parameters parameters = new Parameters();
    parameters.add("query", FlagValues.required(options.getQuery(), "query", "site"));
    if (options.getAccount() != null) {
      parameters.add("account", options.getAccount());
    }
    try {
      Store.Question<String> question = new UniquesFunction().prepare(parameters, Grant.ALL);
      try (Store store = Stores.open(options, Duration.ofMinutes(1))) {
        console.print(store.read(question));
      }
    } catch (RequestFailure refusal) {
      throw new UnusableInputException(String.valueOf(refusal.getMessage()), refusal);
    }
  }
}
