/** Writes rows to staged Parquet files, one for each table and day, and names those files. */
package dev.footfall.table.internal;
