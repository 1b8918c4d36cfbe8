package dev.footfall.products.crawl.internal;

import dev.footfall.export.internal.Gather;
import dev.footfall.products.web.internal.Address;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Adds one errand for each page that events have, however many tasks saw it. */
record ListViewedPages() implements Gather.Step<Note, Note> {
  @Override
  public List<Note> run(Iterable<Note> all) throws IOException {
    List<Note> notes = new ArrayList<>();
    Set<View> views = new HashSet<>();
    for (Note note : all) {
      notes.add(note);
      if (note instanceof ViewCounts counts) {
        counts.forEach((view, count) -> views.add(view));
      }
    }
    views.stream().flatMap(ListViewedPages::errandOf).distinct().forEach(notes::add);
    return notes;
  }

  private static Stream<Note> errandOf(View view) {
    if (view.url() == null || view.folder() == null) {
      return Stream.empty();
    }
    Address page = view.page().orElse(null);
    return Stream.of(
        page == null
            ? Listing.badUrl(view.url(), view.folder(), false)
            : Note.Errand.of(Note.Errand.Kind.PAGE, page, view.folder(), null, 0));
  }
}
