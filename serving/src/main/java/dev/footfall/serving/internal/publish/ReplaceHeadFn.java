package dev.footfall.serving.internal.publish;

import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import dev.footfall.folder.internal.Json;
import dev.footfall.serving.internal.hbase.Head;
import dev.footfall.serving.internal.hbase.Layout;
import dev.footfall.serving.internal.hbase.StoreAddress;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.beam.sdk.values.KV;

/** Publishes, once every load has reported. It then gives out the ranges of rows to sweep. */
final class ReplaceHeadFn extends StoreFn<KV<Integer, Iterable<String>>, String> {
  /** A report of no load. */
  static final String NOTHING = "";

  private static final long serialVersionUID = 1;

  private final String plannedHead;

  ReplaceHeadFn(StoreAddress address, String plannedHead) {
    super(address);
    this.plannedHead = plannedHead;
  }

  @ProcessElement
  public void process(@Element KV<Integer, Iterable<String>> reports, OutputReceiver<String> out)
      throws IOException {
    Head planned = Json.read(plannedHead, Head.class);
    Map<String, Head.Part> parts = new TreeMap<>(planned.parts());
    for (String report : reports.getValue()) {
      if (!report.equals(NOTHING)) {
        CellWriter.Written written = Json.read(report, CellWriter.Written.class);
        parts.computeIfPresent(written.part(), (name, part) -> with(part, written));
      }
    }
    if (table()
        .replace(
            new Head(
                planned.id(), planned.generation(), planned.run(), planned.isLowerCase(), parts))) {
      Splitter.fixedLength(1).split(Layout.FIRST_CHARACTERS).forEach(out::output);
    }
  }

  private static Head.Part with(Head.Part part, CellWriter.Written more) {
    return new Head.Part(
        part.source(),
        part.generation(),
        part.expires(),
        new TreeSet<>(Sets.union(part.accounts(), more.accounts())),
        part.cells() + more.cells());
  }
}
