import type { Interceptor, Transport } from "@connectrpc/connect";
import { createGrpcWebTransport } from "@connectrpc/connect-web";

/** gRPC-Web to the page's own origin. Unlike Connect it refuses with HTTP 200, which keeps the console quiet. */
export const transport = (...interceptors: Interceptor[]): Transport =>
  createGrpcWebTransport({ baseUrl: new URL(".", location.href).href, defaultTimeoutMs: 15_000, interceptors });
