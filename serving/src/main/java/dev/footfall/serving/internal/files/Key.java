package dev.footfall.serving.internal.files;

/** A segment or a product, within its account. */
public record Key(String account, String name) {}
