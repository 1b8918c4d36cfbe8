package dev.footfall.adobe.internal;

import dev.footfall.source.internal.FileHead;
import dev.footfall.source.internal.FileNames;
import dev.footfall.source.internal.FileSets;
import dev.footfall.source.internal.FormatDefinition;
import dev.footfall.source.internal.KnownInputs;
import dev.footfall.source.internal.RecordParser;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Adobe Analytics' hits: whole deliveries, bare files, or a row to a record. */
public final class AdobeFormat implements FormatDefinition {
  @Override
  public Set<String> flags() {
    return Set.of("header", "encoding", "userFrom");
  }

  @Override
  public boolean isNamed(InputFile file, SourceSettings settings) {
    return FileNames.mayBeSeparatedText(file)
        && (settings.header() != null || Deliveries.isNamedLikeHits(file));
  }

  @Override
  public boolean recognises(FileHead head) throws IOException {
    InputFile file = head.file();
    return FileNames.mayBeSeparatedText(file)
        && (Storage.of(file.path()).find(file.folder() + "column_headers.tsv").isPresent()
            || OwnHeader.peek(new ByteArrayInputStream(head.bytes())).isPresent());
  }

  @Override
  public FileSets findSets(
      List<InputFile> files, SourceSettings settings, KnownInputs known, Consumer<String> warn)
      throws IOException {
    return Deliveries.find(files, settings, known, warn);
  }

  @Override
  public RowReader reader(InputFile file, SourceSettings settings) {
    return new AdobeReader(HitFile.bare(file), settings);
  }

  @Override
  public boolean needsHeader() {
    return true;
  }

  @Override
  public String readHeader(String path, SourceSettings settings) throws IOException {
    return String.join("\t", HitFile.readHeader(path).names());
  }

  @Override
  public RecordParser records(String header, SourceSettings settings, RowSink sink) {
    String path = settings.header();
    Lookups lookups = path == null ? Lookups.NONE : HitFile.lookupsWith(path);
    HitRecords hits = new HitRecords(Header.parse(header), lookups, settings, sink);
    return record ->
        hits.parse(new ByteArrayInputStream(record.bytes()), "The record", record.line());
  }
}
