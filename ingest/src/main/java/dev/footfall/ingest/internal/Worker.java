package dev.footfall.ingest.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.UncheckedExecutionException;
import dev.footfall.ingest.catalog.internal.Catalog;
import dev.footfall.ingest.catalog.internal.Catalogs;
import dev.footfall.ingest.lake.internal.LakeUploader;
import dev.footfall.ingest.lake.internal.Outbox;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;

/** What the threads of one process share for a command. */
public final class Worker {
  private static final Cache<String, Worker> BY_COMMAND =
      CacheBuilder.newBuilder().expireAfterAccess(Duration.ofHours(1)).build();

  final Catalogs catalogs;
  final Layouts layouts;
  final Balancer balancer;
  private final LakeUploader uploader;

  private Worker(IngestPlan plan) throws IOException {
    this.catalogs = new Catalogs(plan.tenants(), plan.schemas());
    this.layouts = new Layouts(plan.folder());
    this.balancer = new Balancer(plan.targetFileSize(), plan.flushInterval(), System::nanoTime);
    this.uploader = new LakeUploader(new Outbox(plan.folder()), () -> catalogs.recent().tenants());
  }

  /** The first call reads the tenants and the schemas, and refuses those that cannot be used. */
  public static Worker of(IngestPlan plan) throws IOException {
    try {
      return BY_COMMAND.get(plan.id(), () -> new Worker(plan));
    } catch (ExecutionException | UncheckedExecutionException e) {
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      Throwables.throwIfInstanceOf(e.getCause(), IOException.class);
      throw new IOException(e);
    }
  }

  public Catalog catalog() {
    return catalogs.recent();
  }

  public LakeUploader uploader() {
    return uploader;
  }
}
