package dev.footfall.serving;

import static org.junit.jupiter.api.Assertions.assertThrows;

import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TType;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.layered.TFramedTransport;

/** One connection, by the Thrift library's own transport. */
final class ThriftClient implements AutoCloseable {
  private final TProtocol protocol;

  ThriftClient(int port) throws TException {
    protocol = new TBinaryProtocol(new TFramedTransport(new TSocket("127.0.0.1", port)));
    protocol.getTransport().open();
  }

  String rpc(String func, String params) throws TException {
    send(func, params);
    return receive();
  }

  void send(String func, String params) throws TException {
    protocol.writeMessageBegin(new TMessage("rpc", TMessageType.CALL, 1));
    protocol.writeFieldBegin(new TField("func", TType.STRING, (short) 1));
    protocol.writeString(func);
    protocol.writeFieldBegin(new TField("params", TType.STRING, (short) 2));
    protocol.writeString(params);
    protocol.writeFieldStop();
    protocol.getTransport().flush();
  }

  String receive() throws TException {
    if (protocol.readMessageBegin().type == TMessageType.EXCEPTION) {
      throw TApplicationException.readFrom(protocol);
    }
    protocol.readFieldBegin();
    String result = protocol.readString();
    protocol.readFieldBegin();
    return result;
  }

  /** The message of a call that must fail. */
  String failure(String func, String params) {
    return assertThrows(TApplicationException.class, () -> rpc(func, params)).getMessage();
  }

  @Override
  public void close() {
    protocol.getTransport().close();
  }
}
