/**
 * Reads and writes flat Parquet files a column at a time, with no record objects and no Hadoop file
 * system.
 */
package dev.footfall.parquet.internal;
