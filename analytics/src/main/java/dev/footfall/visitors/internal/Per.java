package dev.footfall.visitors.internal;

/** Whom a row of the visitors table is about. */
public enum Per {
  VISITOR,
  PERSON
}
