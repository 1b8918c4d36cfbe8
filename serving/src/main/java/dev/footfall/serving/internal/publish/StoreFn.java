package dev.footfall.serving.internal.publish;

import dev.footfall.serving.internal.hbase.StoreAddress;
import dev.footfall.serving.internal.hbase.StoreTable;
import dev.footfall.storage.internal.S3Clients;
import java.io.IOException;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A step that keeps a connection to the store for as long as a worker keeps the step. */
abstract class StoreFn<I, O> extends DoFn<I, O> {
  private static final long serialVersionUID = 1;

  private final StoreAddress address;
  private transient @Nullable StoreTable table;

  StoreFn(StoreAddress address) {
    this.address = address;
  }

  @Setup
  public void setUp(PipelineOptions options) {
    S3Clients.configure(options);
  }

  StoreTable table() throws IOException {
    if (table == null) {
      table = new StoreTable(address, StoreTable.PATIENT);
    }
    return table;
  }

  @Teardown
  public void tearDown() throws IOException {
    IOUtils.close(table);
    table = null;
  }
}
