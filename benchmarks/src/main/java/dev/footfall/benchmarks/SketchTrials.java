package dev.footfall.benchmarks;

import dev.footfall.serving.internal.query.Estimate;
import dev.footfall.serving.internal.query.Estimator;
import dev.footfall.serving.internal.query.QueryParser;
import dev.footfall.serving.internal.sketch.VisitorSet;
import dev.footfall.uniques.internal.SketchBuilder;
import dev.footfall.uniques.internal.SketchSize;
import java.io.IOException;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Sketches ids as {@code analyze} does, and sets the answers of {@code uniques} beside the truth.
 */
public final class SketchTrials {
  private static final int SIDE = 1_000_000;
  private static final int OVERLAP_SEEDS_FOR_A_COUNT = 10;
  private static final List<Double> JACCARDS = List.of(0.5, 0.1, 0.01, 0.001);

  private SketchTrials() {}

  /** Takes the number of uniques, and that of seeds. */
  public static void main(String[] args) throws IOException {
    int seeds = Integer.parseInt(args[1]);
    counts(Integer.parseInt(args[0]), seeds);
    System.out.println();
    overlaps(seeds * OVERLAP_SEEDS_FOR_A_COUNT);
  }

  private static void counts(int uniques, int seeds) throws IOException {
    MarkdownTable table =
        new MarkdownTable(
            "One set, over " + seeds + " seeds.",
            "uniques",
            "most bytes",
            "RMS error, %",
            "worst error, %",
            "95% interval, +/- %",
            "intervals that held");
    Errors errors = new Errors();
    int bytes = 0;
    for (int seed = 0; seed < seeds; seed++) {
      SketchBuilder ids = sketch(SketchSize.STANDARD, seed, 0, uniques);
      bytes = Math.max(bytes, ids.toBytes().length);
      VisitorSet set = VisitorSet.read(ids.toBytes(), ids.thetaBytes());
      errors.add(Estimator.estimate(QueryParser.parse("site"), term -> set), uniques);
    }
    table.row(uniques, bytes, errors.rms(), errors.worst, errors.halfWidth(), errors.held());
  }

  private static void overlaps(int seeds) throws IOException {
    Map<SketchSize, Map<Double, Errors>> errors = new EnumMap<>(SketchSize.class);
    for (int seed = 0; seed < seeds; seed++) {
      SketchBuilder site = sketch(SketchSize.LARGE, seed, 0, SIDE);
      for (double jaccard : JACCARDS) {
        int shared = (int) Math.round(2 * SIDE * jaccard / (1 + jaccard));
        SketchBuilder click = sketch(SketchSize.LARGE, seed, SIDE - shared, SIDE);
        for (SketchSize size : SketchSize.values()) {
          Estimate overlap =
              Estimator.estimate(
                  QueryParser.parse("site & click"),
                  term -> stored(term.days().containsKey("site") ? site : click, size));
          errors
              .computeIfAbsent(size, absent -> new LinkedHashMap<>())
              .computeIfAbsent(jaccard, absent -> new Errors())
              .add(overlap, shared);
        }
      }
    }
    MarkdownTable table =
        new MarkdownTable(
            "The overlap of two sets of a million, over " + seeds + " seeds.",
            "--sketchSize",
            "Jaccard",
            "RMS error, %",
            "95% interval, +/- %",
            "intervals that held");
    errors.forEach(
        (size, byJaccard) ->
            byJaccard.forEach(
                (jaccard, of) ->
                    table.row(
                        size.name().toLowerCase(Locale.ROOT),
                        jaccard.toString(),
                        of.rms(),
                        of.halfWidth(),
                        of.held())));
  }

  /** Of so many ids, the standard size stores the same CPC sketch, and no other. */
  private static VisitorSet stored(SketchBuilder ids, SketchSize size) throws IOException {
    return VisitorSet.read(ids.toBytes(), size == SketchSize.LARGE ? ids.thetaBytes() : null);
  }

  private static SketchBuilder sketch(SketchSize size, int seed, int first, int count) {
    SketchBuilder ids = new SketchBuilder(size);
    for (int id = first; id < first + count; id++) {
      ids.add(seed + ":" + id);
    }
    return ids;
  }

  /** In percent of the true counts. */
  private static final class Errors {
    private int trials;
    private int inside;
    private double squares;
    private double widths;
    private double worst;

    void add(Estimate estimate, long truth) {
      double error = 100.0 * Math.abs(estimate.size() - truth) / truth;
      trials++;
      inside += estimate.low() <= truth && truth <= estimate.high() ? 1 : 0;
      squares += error * error;
      widths += 100.0 * (estimate.high() - estimate.low()) / truth;
      worst = Math.max(worst, error);
    }

    double rms() {
      return Math.sqrt(squares / trials);
    }

    double halfWidth() {
      return widths / trials / 2;
    }

    String held() {
      return inside + " of " + trials;
    }
  }
}
