// The Thrift side of `footfall serve`: the binary protocol over the framed transport.

namespace java dev.footfall.thrift
namespace py footfall
namespace go footfall

service Footfall {
  /**
   * Calls `uniques`, `product`, `recommendations` or `health`. `params` and the result are JSON objects:
   *
   *   rpc("uniques", "{\"query\":\"site\"}") gives {"size":98,"low":98,"high":98}
   *
   * A server that was started with --tokens needs the parameter "token".
   * A failure is a TApplicationException whose message is {"status":400,"error":"..."}, with HTTP's statuses.
   */
  string rpc(1: string func, 2: string params)
}
