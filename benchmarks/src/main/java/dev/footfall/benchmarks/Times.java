package dev.footfall.benchmarks;

/** The seconds that Footfall and its baseline took over the same input. */
record Times(double footfall, double baseline) {
  double ratio() {
    return footfall / baseline;
  }
}
