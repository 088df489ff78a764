import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { createServer } from "node:tls";
import { expect, onTestFinished, test, vi } from "vitest";
import { ascentJob } from "../../support/jobs.cjs";
import { scratchFolder } from "../../support/scratch";
import { locally, PASSWORD, startJob, startQueue } from "./setup";

test.each(["-client|list", "-client", "-@dangerous"])("a user with %s can fit and serve", async (rule) => {
  const queue = await startQueue({ workers: 0 });
  await queue.redis.acl("SETUSER", "ann", "on", `>${PASSWORD}`, "~*", "&*", "+@all", rule);
  const address = queue.url.replace("//", "//ann");
  await queue.addWorker({ address });
  expect(await startJob(ascentJob(1), { queue: address }).outcome).toEqual(await locally(ascentJob(1)));
});

test("a proxy that routes by the name in the TLS greeting is told that name", async () => {
  const queue = await startQueue({ workers: 0 });
  const pem = join(scratchFolder(), "localhost.pem");
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost".split(" ");
  execFileSync("openssl", [...request, "-keyout", `${pem}.key`, "-out", pem], { stdio: "ignore" });
  const proxy = createServer({ key: readFileSync(`${pem}.key`), cert: readFileSync(pem) }, (socket) => {
    socket.on("error", () => {});
    if (socket.servername !== "localhost") return socket.destroy();
    socket.pipe(connect(queue.port, "127.0.0.1").on("error", () => {})).pipe(socket);
  });
  await once(proxy.listen(0, "localhost"), "listening");
  vi.stubEnv("NODE_EXTRA_CA_CERTS", pem);
  onTestFinished(() => void (proxy.close(), vi.unstubAllEnvs()));
  await queue.addWorker({ address: `rediss://:${PASSWORD}@localhost:${proxy.address().port}` });
  expect(await startJob(ascentJob(1), { queue: queue.url }).outcome).toEqual(await locally(ascentJob(1)));
});
