package dev.footfall.retention;

/** Who is in a period's cohort. */
public enum Cohorts {
  /** Those first seen in it, so that a person is in one cohort. */
  FIRST,
  /** All who were active in it. */
  RECURRING
}
