package dev.footfall.ingest.message.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.ingest.catalog.internal.Catalog;
import dev.footfall.ingest.catalog.internal.Catalogs;
import dev.footfall.ingest.lake.internal.Tenant;
import dev.footfall.ingest.schema.internal.BadSchemaException;
import dev.footfall.ingest.schema.internal.SchemaVersion;
import dev.footfall.ingest.schema.internal.TableSchema;
import java.util.List;
import java.util.Map;

/**
 * Finds the schemas of one batch of messages. A name is unknown only if it is so in files read
 * since the batch came.
 */
public final class Router {
  private final Catalogs catalogs;
  private final long began = System.nanoTime();
  private Catalog catalog;
  private boolean isFresh;

  public Router(Catalogs catalogs) {
    this.catalogs = catalogs;
    this.catalog = catalogs.recent();
  }

  /** Of files that could not be used. */
  public List<String> warnings() {
    return catalog.warnings();
  }

  /** Checks the tenant and the dataset too. */
  TableSchema schemaOf(Route route) {
    try {
      return find(route);
    } catch (BadMessageException unknown) {
      if (isFresh) {
        throw unknown;
      }
      catalog = catalogs.since(began);
      isFresh = true;
      return find(route);
    }
  }

  private TableSchema find(Route route) {
    String id = schemaId(route, datasetSchema(route));
    TableSchema schema;
    try {
      schema = catalog.schemas().find(id, route.version());
    } catch (BadSchemaException e) {
      throw Fault.BAD_SCHEMA.because("the schema " + id + " cannot be used: " + e.getMessage());
    }
    if (schema == null) {
      List<String> versions = catalog.schemas().versions(id);
      throw Fault.UNKNOWN_SCHEMA.because(
          versions.isEmpty()
              ? "no file in --schemas has the $id " + Fault.quote(id)
              : "--schemas has no version "
                  + SchemaVersion.parse(route.version())
                  + " of "
                  + id
                  + ", only "
                  + String.join(", ", versions));
    }
    return schema;
  }

  /** The schema that the tenants file gives the dataset; empty if it gives none. */
  private String datasetSchema(Route route) {
    String id = route.tenant();
    Tenant tenant = id == null ? null : catalog.tenants().get(id);
    if (tenant == null) {
      throw Fault.UNKNOWN_TENANT.because(
          id == null
              ? "it has no imsOrgId, in its envelope's header or as a Kafka header"
              : Fault.quote(id) + " is not in the tenants file");
    }
    String dataset = route.dataset();
    if (dataset == null) {
      throw Fault.UNKNOWN_DATASET.because(
          "it has no datasetId, in its envelope's header or as a Kafka header");
    } else if (!Tenant.isDatasetName(dataset)) {
      throw Fault.UNKNOWN_DATASET.because(
          Fault.quote(dataset) + " is not a dataset's name, which has " + Tenant.DATASET_NAMES);
    }
    Map<String, String> datasets = tenant.datasets();
    String schema = datasets == null ? "" : datasets.get(dataset);
    if (schema == null) {
      throw Fault.UNKNOWN_DATASET.because(
          Fault.quote(dataset) + " is not among the datasets of " + id + " in the tenants file");
    }
    return schema;
  }

  private static String schemaId(Route route, String ofDataset) {
    String named = requireNonNullElse(route.schema(), ofDataset);
    if (named.isEmpty()) {
      throw Fault.UNKNOWN_SCHEMA.because(
          "it has no schemaRef.id in its envelope, and no Kafka header schemaId");
    } else if (!ofDataset.isEmpty() && !ofDataset.equals(named)) {
      throw Fault.UNKNOWN_SCHEMA.because(
          "the dataset has the schema " + ofDataset + ", not " + Fault.quote(named));
    }
    return named;
  }
}
