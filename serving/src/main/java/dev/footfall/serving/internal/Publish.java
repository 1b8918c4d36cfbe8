package dev.footfall.serving.internal;

import dev.footfall.options.PublishOptions;
import dev.footfall.options.internal.PublishSettings;
import dev.footfall.pipelines.internal.Console;
import dev.footfall.pipelines.internal.Engines;
import dev.footfall.pipelines.internal.ServingCommand;
import dev.footfall.serving.internal.hbase.Head;
import dev.footfall.serving.internal.hbase.StoreAddress;
import dev.footfall.serving.internal.publish.PublishJob;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;

/** Loads output folders into HBase. */
public final class Publish implements ServingCommand.Work {
  @Override
  public String name() {
    return "publish";
  }

  @Override
  public void run(PipelineOptions all, Console console) throws IOException {
    PublishOptions options = all.as(PublishOptions.class);
    PublishSettings settings = PublishSettings.of(options);
    StoreAddress address = StoreAddress.of(options);
    try (PublishJob job = new PublishJob(settings, address, console::warn)) {
      Pipeline pipeline = Pipeline.create(options);
      job.addTo(pipeline);
      Engines.runToEnd(pipeline);
      print(job.result(), console);
    }
    console.print("\nThe store is " + address);
  }

  private static void print(Head head, Console console) {
    Map<String, Long> loaded = new TreeMap<>();
    Map<String, Long> kept = new TreeMap<>();
    head.parts()
        .forEach(
            (name, part) -> {
              String table = name.replaceFirst("/.*", "");
              boolean isNew = part.generation() == head.generation();
              loaded.merge(table, isNew ? part.cells() : 0, Long::sum);
              kept.merge(table, isNew ? 0 : part.cells(), Long::sum);
            });
    console.print(String.format(Locale.ROOT, "%-16s%14s%14s", "cells of", "loaded", "unchanged"));
    loaded.forEach(
        (table, cells) ->
            console.print(
                String.format(Locale.ROOT, "%-16s%,14d%,14d", table, cells, kept.get(table))));
  }
}
