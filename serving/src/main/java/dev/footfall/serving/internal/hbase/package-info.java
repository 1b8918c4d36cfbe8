/** A store in an HBase table. */
package dev.footfall.serving.internal.hbase;
