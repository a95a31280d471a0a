// One HTTP exchange. Unlike fetch, it can set Host and Origin.
import http from "node:http";
import https from "node:https";
import { buffer } from "node:stream/consumers";

/** A body that is neither text nor bytes is sent as JSON. The answer's `body` is parsed if it is JSON. */
export async function exchange(url, { method = "GET", body, token, headers = {}, ...options } = {}) {
  const asIs = body === undefined || typeof body === "string" || body instanceof Uint8Array;
  const payload = asIs ? body : JSON.stringify(body);
  const isCounted = payload !== undefined && !headers["transfer-encoding"];
  const sent = {
    ...(token && { authorization: `Bearer ${token}` }),
    ...(payload !== undefined && { "content-type": "application/json" }),
    ...(isCounted && { "content-length": Buffer.byteLength(payload) }),
    ...headers,
  };
  const response = await new Promise((resolve, reject) => {
    (url.startsWith("https") ? https : http)
      .request(url, { method, headers: sent, ...options }, resolve)
      .on("error", reject)
      .end(payload);
  });
  return readResponse(response);
}

export async function readResponse(response) {
  const bytes = await buffer(response);
  const isJson =
    bytes.length > 0 && !response.headers["content-encoding"] && /json/.test(response.headers["content-type"] ?? "");
  const text = bytes.toString();
  return {
    status: response.statusCode,
    headers: response.headers,
    bytes,
    text,
    body: isJson ? JSON.parse(text) : text,
  };
}
