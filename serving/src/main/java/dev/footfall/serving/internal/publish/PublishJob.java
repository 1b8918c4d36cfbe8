package dev.footfall.serving.internal.publish;

import com.google.common.collect.ListMultimap;
import dev.footfall.folder.internal.Json;
import dev.footfall.options.internal.PublishSettings;
import dev.footfall.serving.internal.files.Listing;
import dev.footfall.serving.internal.hbase.Head;
import dev.footfall.serving.internal.hbase.StoreAddress;
import dev.footfall.serving.internal.hbase.StoreTable;
import dev.footfall.serving.internal.hbase.TableSetup;
import dev.footfall.spread.internal.Spread;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.commons.io.IOUtils;

/**
 * The work of {@code publish}: workers load what has changed under a new generation, one of them
 * replaces the head, and all then delete what that has dropped. Until the head is replaced, readers
 * see only the earlier publish, so the job can fail at any point and be run again.
 */
public final class PublishJob implements Closeable {
  private final StoreAddress address;
  private final PublishSettings settings;
  private final StoreTable table;
  private final PublishPlan plan;

  /** Lists the folders, makes the table ready, and claims the next generation. */
  public PublishJob(PublishSettings settings, StoreAddress address, Consumer<String> warn)
      throws IOException {
    this.address = address;
    this.settings = settings;
    Listing listing = Listing.of(Listing.roots(settings.inputs()));
    ListMultimap<String, Load> wanted = PublishPlan.loadsOf(listing, warn);
    if (listing.analyzed() != null && listing.analyzed().isOvertaken()) {
      throw new IOException("A run has just changed " + listing.analyzed().root());
    }
    StoreTable.reach(address).close();
    this.table = new StoreTable(address, StoreTable.PATIENT);
    try {
      TableSetup.prepare(table, settings.coprocessor());
      // The claim comes first, so that no other head can follow the one that this builds on.
      long generation = table.claim();
      this.plan = PublishPlan.of(listing, wanted, table.head(), generation, settings);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeQuietly(table);
      throw e;
    }
  }

  public void addTo(Pipeline pipeline) {
    PCollection<String> written =
        pipeline
            .apply("ListParts", Spread.of(Load.class, plan.loads()))
            .apply("Load", ParDo.of(new LoadFn(address, plan.head().generation(), settings.ttl())));
    // With nothing to load there is still a head to write, and perhaps an earlier job's sweep to
    // end.
    PCollectionList.of(written)
        .and(pipeline.apply("Always", Create.of(ReplaceHeadFn.NOTHING)))
        .apply("Reports", Flatten.pCollections())
        .apply("Key", WithKeys.of(0))
        .apply("Gather", GroupByKey.create())
        .apply("ReplaceHead", ParDo.of(new ReplaceHeadFn(address, Json.write(plan.head()))))
        .apply("SpreadRanges", Reshuffle.viaRandomKey())
        .apply("Sweep", ParDo.of(new SweepFn(address)));
  }

  /** Once the pipeline has finished, the store as it has left it. */
  public Head result() throws IOException {
    Head head = table.head();
    if (!head.id().equals(plan.head().id())) {
      throw new IOException(
          "A later publish has taken over " + address + ", so this one has stopped");
    }
    return head;
  }

  @Override
  public void close() throws IOException {
    table.close();
  }
}
