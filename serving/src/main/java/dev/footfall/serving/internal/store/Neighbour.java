package dev.footfall.serving.internal.store;

/** A product that goes with another. */
public record Neighbour(String otherId, double similarity, int rank) {}
