package dev.footfall.ingest.catalog.internal;

import dev.footfall.ingest.lake.internal.Tenant;
import dev.footfall.ingest.schema.internal.Schemas;
import java.util.List;
import java.util.Map;

/**
 * The tenants and schemas at one moment.
 *
 * @param warnings of files that could not be used
 */
public record Catalog(Map<String, Tenant> tenants, Schemas schemas, List<String> warnings) {}
