/** Reads collectors' records, as Thrift or as CloudFront's log lines. */
package dev.footfall.snowplow.internal.payload;
