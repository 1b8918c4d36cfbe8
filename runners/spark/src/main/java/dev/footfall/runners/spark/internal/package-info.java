/** Spark's defaults, embedded or on a cluster. */
package dev.footfall.runners.spark.internal;
