// usage: serve.mjs skia|takumi|libvips|three ASSETS PROCESSES SETTING
// Answers each posted document with that peer's picture of it, on a free loopback port.
// SETTING is the PNG level for Skia, and the quality for libvips.
import cluster from "node:cluster";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";

const [peer, assets, processes, setting] = process.argv.slice(2);

if (cluster.isPrimary) {
  cluster.on("exit", () => process.exit(1));
  const workers = Array.from({ length: Number(processes) }, () => cluster.fork());
  const [[{ port }]] = await Promise.all(workers.map((worker) => once(worker, "listening")));
  console.error(`127.0.0.1:${port} is ready`);
} else {
  const { makeRenderer } = await import(`./${peer}.mjs`);
  const render = await makeRenderer((name) => readFileSync(join(assets, name)), Number(setting));
  const server = createServer((request, response) => {
    const parts = [];
    request.on("data", (part) => parts.push(part));
    request.on("end", async () => {
      try {
        response.end(await render(JSON.parse(Buffer.concat(parts))));
      } catch (error) {
        response.writeHead(500).end(`${peer}: ${error.stack}`);
      }
    });
  });
  server.listen(0, "127.0.0.1");
}
