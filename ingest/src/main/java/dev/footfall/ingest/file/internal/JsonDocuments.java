package dev.footfall.ingest.file.internal;

import java.io.IOException;
import java.io.InputStream;

/**
 * Cuts JSON that is not one message a line into messages: an array of them, or a series that is
 * spread over lines. It follows only brackets and quotes, so one broken message leaves the rest
 * whole.
 */
final class JsonDocuments {
  private static final int BUFFER_BYTES = 1 << 16;

  private final Frames frames;
  private long line = 1;
  private long indent;
  private boolean atMargin = true;

  /** Of the message that is being read; 0 between messages. */
  private long firstLine;

  private long firstIndent;

  /** Whether its lines so far are indented, so that a brace at its own margin starts another. */
  private boolean isIndented;

  private long depth;
  private boolean inString;
  private boolean escaped;

  JsonDocuments(Frames frames) {
    this.frames = frames;
  }

  void read(InputStream in) throws IOException {
    byte[] buffer = new byte[BUFFER_BYTES];
    for (int count; (count = in.read(buffer)) >= 0; ) {
      int from = 0;
      for (int at = 0; at < count; at++) {
        byte next = buffer[at];
        if (firstLine > 0 && startsAnother(next)) {
          end(buffer, from, at);
        }
        if (firstLine == 0
            && next != '['
            && next != ']'
            && next != ','
            && !Character.isWhitespace(next)) {
          begin();
          from = at;
        }
        if (firstLine > 0 && ends(next)) {
          end(buffer, from, at + 1);
        }
        move(next);
      }
      if (firstLine > 0) {
        frames.add(buffer, from, count);
      }
    }
    end(buffer, 0, 0);
  }

  private void begin() {
    firstLine = line;
    firstIndent = indent;
    isIndented = true;
    depth = 0;
    inString = false;
    escaped = false;
  }

  private void end(byte[] buffer, int from, int to) throws IOException {
    frames.add(buffer, from, to);
    frames.endText(firstLine);
    firstLine = 0;
  }

  private boolean startsAnother(byte next) {
    if (atMargin && !Character.isWhitespace(next) && indent <= firstIndent) {
      if (next == '{') {
        return isIndented;
      }
      isIndented &= next == '}';
    }
    // What is not an object ends where a message could start.
    return depth == 0 && !inString && (next == ',' || next == ']' || next == '{' || next == '\n');
  }

  private boolean ends(byte next) {
    if (inString) {
      inString = next != '\n' && (escaped || next != '"');
      escaped = !escaped && next == '\\';
    } else if (next == '"') {
      inString = true;
    } else if (next == '{' || next == '[') {
      depth++;
    } else if (next == '}' || next == ']') {
      return --depth <= 0;
    }
    return false;
  }

  private void move(byte next) {
    if (next == '\n') {
      line++;
      indent = 0;
      atMargin = true;
    } else if (atMargin && Character.isWhitespace(next)) {
      indent++;
    } else {
      atMargin = false;
    }
  }
}
