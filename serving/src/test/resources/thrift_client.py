"""Calls a server with the code that the Thrift compiler made: GENERATED PORT [FUNC PARAMS]..."""
import sys

from thrift.Thrift import TApplicationException
from thrift.protocol.TBinaryProtocol import TBinaryProtocol
from thrift.transport.TSocket import TSocket
from thrift.transport.TTransport import TFramedTransport

generated, port, *calls = sys.argv[1:]
sys.path.insert(0, generated)
from footfall import Footfall

transport = TFramedTransport(TSocket("127.0.0.1", int(port)))
transport.open()
client = Footfall.Client(TBinaryProtocol(transport))
for func, params in zip(calls[::2], calls[1::2]):
    try:
        print(client.rpc(func, params))
    except TApplicationException as failure:
        print(failure.message)
