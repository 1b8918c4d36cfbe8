/**
 * Flink's defaults, and how a stream is checkpointed and resumed on it, embedded or on a cluster.
 */
package dev.footfall.runners.flink.internal;
