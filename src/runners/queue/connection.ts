import type { ConnectionOptions } from "bullmq";
import type { Redis } from "ioredis";
import { createRequire } from "node:module";
import { isIP } from "node:net";
import { packagePath } from "../../platform/package";
import type { Address } from "./address";
import { explained, unreachable } from "./errors";

const CONNECT_SECONDS = 5;
const TICKS_A_SECOND = 10;
const RECONNECT_MS = 250;
const KEEP_ALIVE_MS = 5000;

/** A connection that must open at once. From then on it reconnects by itself, and commands wait until it has. */
export class Connection {
  readonly redis: Redis;
  private readonly copies: Redis[] = [];
  private state: "opening" | "open" | "closing" = "opening";

  constructor(readonly address: Address) {
    const { host, port, db, username, password, secure } = address;
    // A proxy that serves several names picks the server by this one, which Node does not send by itself.
    const tls = secure ? { servername: isIP(host) ? undefined : host } : undefined;
    this.redis = new (queueLibraries().Redis)({
      ...{ host, port, db, username, password, tls },
      lazyConnect: true,
      // `open` sets it, and keeps time itself until then.
      connectTimeout: 0,
      keepAlive: KEEP_ALIVE_MS,
      disconnectTimeout: RECONNECT_MS,
      maxRetriesPerRequest: null,
      // BullMQ's blocking connections are copies of this one, so they too give up once it is closing.
      retryStrategy: () => (this.state === "open" ? RECONNECT_MS : null),
    });
    prepare(this.redis);
    // BullMQ cannot close a copy that the server has not answered yet, and its socket would keep the process alive.
    const duplicate = this.redis.duplicate.bind(this.redis);
    this.redis.duplicate = (changes) => {
      const copy = prepare(duplicate(changes));
      this.copies.push(copy);
      return copy;
    };
  }

  /** What BullMQ's classes need in order to use this connection. */
  get options(): { connection: ConnectionOptions; prefix: string } {
    return { connection: this.redis, prefix: "hierlab" };
  }

  async open(): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    try {
      await new Promise((resolve, reject) => {
        const silence = unreachable(this.address.shown, `no answer in ${CONNECT_SECONDS} s`);
        // It counts ticks, not seconds, lest a caller that is busy with other work blame the server.
        let ticksLeft = CONNECT_SECONDS * TICKS_A_SECOND;
        timer = setInterval(() => --ticksLeft === 0 && reject(silence), 1000 / TICKS_A_SECOND);
        // `connect` says only that the connection closed; the reason comes as an event.
        this.redis.once("error", reject).connect().then(resolve, reject);
      });
      this.redis.options.connectTimeout = CONNECT_SECONDS * 1000;
      if (this.state === "opening") this.state = "open";
    } catch (error) {
      this.close();
      throw explained(error, this.address);
    } finally {
      clearInterval(timer);
    }
  }

  /** From now on, commands fail when the server is away. */
  stopReconnecting(): void {
    this.state = "closing";
  }

  close(): void {
    this.stopReconnecting();
    for (const redis of [this.redis, ...this.copies]) if (redis.status !== "end") redis.disconnect();
  }
}

/** Lets the libraries do without CLIENT and INFO, which a server's administrator often forbids and a fit does not need. */
function prepare(redis: Redis): Redis {
  const send = redis.sendCommand.bind(redis);
  redis.sendCommand = (command, stream) => {
    const { name, resolve, reject } = command;
    if (name === "client" || name === "info") {
      command.reject = (error) => {
        if (!/^(NOPERM|ERR)/.test(error.message)) reject(error);
        // BullMQ asks only for the version. This is the oldest that it recommends.
        else if (name === "info") resolve("redis_version:6.2.0");
        // The one refusal that BullMQ passes over.
        else reject(new Error("ERR unknown command 'client'"));
      };
    }
    return send(command, stream);
  };
  // ioredis prints the errors that nobody listens to.
  return redis.on("error", () => {});
}

export interface Libraries {
  bullmq: typeof import("bullmq");
  /** BullMQ's own Redis client. */
  Redis: typeof import("ioredis").Redis;
}

export function queueLibraries(): Libraries {
  const bullmq = locateBullMQ();
  return { bullmq: require(bullmq), Redis: createRequire(bullmq)("ioredis").Redis };
}

function locateBullMQ(): string {
  try {
    return require.resolve("bullmq");
  } catch {
    const range = require(packagePath("package.json")).peerDependencies.bullmq;
    throw new Error(`A queue needs BullMQ, which is not installed. Install it with: npm install "bullmq@${range}"`);
  }
}
