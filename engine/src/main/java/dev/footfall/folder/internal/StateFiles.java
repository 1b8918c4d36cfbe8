package dev.footfall.folder.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.shuffle.internal.Progress;
import dev.footfall.sort.internal.Block;
import dev.footfall.sort.internal.RecordCursor;
import dev.footfall.sort.internal.RecordReader;
import dev.footfall.sort.internal.RecordWriter;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;

/** Files of records under {@code _state}: a signature, a format version, then checked blocks. */
public final class StateFiles {
  private static final int SIGNATURE = 0x46465354; // "FFST"
  private static final int VERSION = 2;

  private StateFiles() {}

  /** Is shown each record. */
  public interface RecordHandler {
    void accept(RecordCursor record) throws IOException;
  }

  /** Is shown each record, with the version of its file. */
  public interface VersionedHandler {
    void accept(RecordCursor record, int version) throws IOException;
  }

  public static RecordWriter create(String path) throws IOException {
    return writeTo(Storage.of(path).create(path));
  }

  /** Begins a file in a stream, which the writer will close. */
  public static RecordWriter writeTo(OutputStream stream) throws IOException {
    DataOutputStream out = new DataOutputStream(stream);
    out.writeInt(SIGNATURE);
    out.writeInt(VERSION);
    return new RecordWriter(out);
  }

  /** Reads a file, and refuses by name one that is missing, damaged or of a newer version. */
  public static void read(String path, RecordHandler handler) throws IOException {
    readVersioned(path, (record, version) -> handler.accept(record));
  }

  /** As {@link #read}, for records whose layout depends on the version. */
  public static void readVersioned(String path, VersionedHandler handler) throws IOException {
    try (FileBytes bytes = new FileBytes(new InputFile(path, 0, 0), Progress.BYTES_READ::add)) {
      DataInputStream in = new DataInputStream(bytes.stored());
      if (in.readInt() != SIGNATURE) {
        throw StoredFaults.damaged(path, "it is not a state file");
      }
      int version = in.readInt();
      StoredFaults.checkVersion(path, version, VERSION);
      RecordReader records = new RecordReader(in);
      while (records.next()) {
        handler.accept(records, version);
      }
      if (in.read() >= 0) {
        throw StoredFaults.damaged(path, "it goes on past its end");
      }
    } catch (NoSuchFileException e) {
      throw StoredFaults.damaged(path, "it is missing");
    } catch (EOFException | Block.DamagedBlockException e) {
      throw StoredFaults.damaged(path, requireNonNullElse(e.getMessage(), "it is cut short"));
    }
  }
}
