package dev.footfall.serving.internal.server;

import dev.footfall.serving.internal.api.Api;
import dev.footfall.serving.internal.api.Parameters;
import dev.footfall.serving.internal.api.RequestFailure;
import dev.footfall.serving.internal.api.RequestFailure.Kind;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TProtocolUtil;
import org.apache.thrift.protocol.TStruct;
import org.apache.thrift.protocol.TType;
import org.apache.thrift.transport.TIOStreamTransport;
import org.apache.thrift.transport.TMemoryInputTransport;

/** The one method of {@code footfall.thrift}, written out so that the build needs no compiler. */
final class ThriftCalls {
  private static final String METHOD = "rpc";
  private static final short FUNC = 1;
  private static final short PARAMS = 2;
  private static final TField SUCCESS = new TField("success", TType.STRING, (short) 0);
  private static final int MOST_DEPTH = 16;

  private final Api api;

  ThriftCalls(Api api) {
    this.api = api;
  }

  /** The reply to a message; {@link TException} if it is none. */
  byte[] answer(byte[] message) throws TException {
    TProtocol in =
        new TBinaryProtocol(new TMemoryInputTransport(message), message.length, message.length);
    TMessage call;
    Map<Short, String> arguments;
    try {
      call = in.readMessageBegin();
      arguments = readArguments(in);
    } catch (RuntimeException e) {
      throw new TException(e);
    }
    if (call.type != TMessageType.CALL || !call.name.equals(METHOD)) {
      RequestFailure refusal =
          new RequestFailure(Kind.NOT_FOUND, "The only method is rpc(func, params).");
      return exception(call, TApplicationException.UNKNOWN_METHOD, refusal);
    }
    try {
      Parameters parameters = Parameters.fromJson(arguments.getOrDefault(PARAMS, ""));
      return result(call, api.call(arguments.getOrDefault(FUNC, ""), parameters));
    } catch (RequestFailure refusal) {
      boolean isServers = refusal.kind() == Kind.FAULT || refusal.kind() == Kind.UNAVAILABLE;
      return exception(
          call,
          isServers ? TApplicationException.INTERNAL_ERROR : TApplicationException.UNKNOWN,
          refusal);
    }
  }

  /** The reply to a message that was not read. */
  static byte[] refuse(RequestFailure refusal) throws TException {
    return exception(
        new TMessage(METHOD, TMessageType.CALL, 0), TApplicationException.PROTOCOL_ERROR, refusal);
  }

  private static Map<Short, String> readArguments(TProtocol in) throws TException {
    Map<Short, String> arguments = new HashMap<>();
    in.readStructBegin();
    for (TField field = in.readFieldBegin();
        field.type != TType.STOP;
        field = in.readFieldBegin()) {
      if (field.type == TType.STRING) {
        arguments.put(field.id, in.readString());
      } else {
        TProtocolUtil.skip(in, field.type, MOST_DEPTH);
      }
    }
    return arguments;
  }

  private static byte[] result(TMessage call, String json) throws TException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    TProtocol out = begin(call, TMessageType.REPLY, bytes);
    out.writeStructBegin(new TStruct("rpc_result"));
    out.writeFieldBegin(SUCCESS);
    out.writeString(json);
    out.writeFieldStop();
    return bytes.toByteArray();
  }

  private static byte[] exception(TMessage call, int type, RequestFailure refusal)
      throws TException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new TApplicationException(type, refusal.toJson())
        .write(begin(call, TMessageType.EXCEPTION, bytes));
    return bytes.toByteArray();
  }

  private static TProtocol begin(TMessage call, byte type, OutputStream bytes) throws TException {
    TProtocol out = new TBinaryProtocol(new TIOStreamTransport(bytes));
    out.writeMessageBegin(new TMessage(call.name, type, call.seqid));
    return out;
  }
}
