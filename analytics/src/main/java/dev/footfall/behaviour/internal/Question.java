package dev.footfall.behaviour.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.trail.internal.Moment;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Something to count in people's trails.
 *
 * @param <R> a row of the answer
 */
public interface Question<R extends Question.Row> extends Serializable {
  Selection selection();

  /** With nobody counted yet. */
  Tally<R> newTally();

  /** The names of a row's {@link Row#cells}. */
  List<String> columns();

  /** What a reader of the answer should know, if anything. */
  Optional<String> noteOn(List<R> rows);

  /** The names of {@link #cellsOf}: the audience's column, if it has one, and the others. */
  default List<String> header() {
    String by = selection().audience().by();
    List<String> names = new ArrayList<>(columns());
    if (by != null) {
      names.add(0, names.contains(by) ? "by_" + by : by);
    }
    return names;
  }

  /** A row as it is shown. */
  default List<@Nullable Object> cellsOf(R row) {
    List<@Nullable Object> cells = new ArrayList<>(row.cells());
    if (selection().audience().by() != null) {
      cells.add(0, row.label());
    }
    return cells;
  }

  /** A row of an answer. */
  interface Row {
    /** Its value in the audience's column. */
    @Nullable String label();

    /** Texts, numbers and flags. */
    List<@Nullable Object> cells();
  }

  /**
   * The counts so far.
   *
   * @param <R> a row of the answer
   */
  interface Tally<R> {
    /** Counts one person. The trail is not kept. */
    void add(List<Moment> trail);

    void encode(Encoder out);

    /** Adds what another tally encoded. */
    void merge(Decoder in);

    List<R> rows();
  }
}
