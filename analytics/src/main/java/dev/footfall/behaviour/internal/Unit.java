package dev.footfall.behaviour.internal;

/** What a funnel or a cohort counts. */
public enum Unit {
  PERSON,
  VISITOR,
  SESSION
}
