// Serves the built pages on localhost, for as long as a file's tests run.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { after } from "node:test";

export const checkout = path.resolve(import.meta.dirname, "../..");
export const target = path.resolve(checkout, process.env.CARGO_TARGET_DIR ?? "target");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

const server = createServer(async (request, response) => {
  const file = path.join(target, new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html"));
  const body = await readFile(file).catch(() => undefined);
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[path.extname(file)] ?? "text/plain" }).end(body);
}).listen(0, "127.0.0.1");
await once(server, "listening");
after(() => server.close());

export const origin = `http://127.0.0.1:${server.address().port}/`;
