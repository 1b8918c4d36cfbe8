/** Real Kafka, S3 and HBase servers on loopback. */
package dev.footfall.testing.internal.server;
