/**
 * A run over a topic. It plans launches and their offsets, drives each stage with Beam's state and
 * timers, and publishes staged files once a checkpoint holds them.
 */
package dev.footfall.stream.internal;
