import { spawn, type ChildProcess } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Dealer, Subscriber } from "zeromq";
import type { Row } from "../../basics/row";
import { addressOf, decodeMessage, encodeRequest, newConnection, type Connection, type Message } from "./wire";

const GREETING_INTERVAL_MS = 200;
const MOST_GREETINGS = 600;
const LOG_LENGTH = 2000;

/** Starts a kernel process and talks to it as Jupyter would. */
export class KernelClient {
  private readonly shell = new Dealer({ linger: 0 });
  private readonly broadcasts = new Subscriber({ linger: 0, receiveHighWaterMark: 0 });
  /** Emits "reply ID" and "idle ID" for each request. */
  private readonly events = new EventEmitter();
  private readonly privateFolder = mkdtempSync(join(tmpdir(), "hierlab-kernel-"));
  private readonly kernel: ChildProcess;
  /** Rejects when the process ends. */
  private readonly ended: Promise<never>;
  private answering = false;

  /** `command` is given a connection file as its last argument. `onOutput` gets what the kernel broadcasts. */
  static async start(command: string[], folder: string, onOutput: (message: Message) => void): Promise<KernelClient> {
    const client = new KernelClient(await newConnection(), command, folder, onOutput);
    await client.greet().catch((error: Error) => {
      client.stop();
      throw error;
    });
    return client;
  }

  private constructor(
    private readonly connection: Connection,
    [program, ...programArguments]: string[],
    folder: string,
    private readonly onOutput: (message: Message) => void,
  ) {
    const connectionFile = join(this.privateFolder, "connection.json");
    writeFileSync(connectionFile, JSON.stringify(connection));
    this.kernel = spawn(program, [...programArguments, connectionFile], {
      cwd: folder,
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    process.once("exit", this.stop);

    let log = "";
    this.kernel.stderr?.on("data", (chunk) => (log = (log + chunk).slice(-LOG_LENGTH)));
    this.ended = once(this.kernel, "close").then(([code, signal]) => {
      throw new Error(`The kernel stopped (${signal ?? `exit code ${code}`}).\n${log}`.trim());
    });
    this.ended.catch(() => {});

    this.broadcasts.subscribe();
    this.broadcasts.connect(addressOf(connection, "iopub"));
    this.shell.connect(addressOf(connection, "shell"));
    void this.listen(this.broadcasts);
    void this.listen(this.shell);
  }

  /** Resolves to the kernel's reply, once all of the request's output has arrived. */
  async request(type: string, content: object = {}): Promise<Row> {
    const { id, frames } = encodeRequest(type, content, this.connection.key);
    const finished = Promise.all([once(this.events, `reply ${id}`), once(this.events, `idle ${id}`)]);
    await this.shell.send(frames);
    const [[reply]] = await Promise.race([finished, this.ended]);
    return reply;
  }

  get isRunning(): boolean {
    return this.kernel.exitCode === null && this.kernel.signalCode === null;
  }

  /** Sends the signal that Jupyter's interrupt button does. */
  interrupt(): void {
    this.kernel.kill("SIGINT");
  }

  readonly stop = (): void => {
    process.off("exit", this.stop);
    this.kernel.kill("SIGKILL");
    this.shell.close();
    this.broadcasts.close();
    rmSync(this.privateFolder, { recursive: true, force: true });
  };

  /** Broadcasts are lost until the subscription has reached the kernel, so ask until one comes back. */
  private async greet(): Promise<void> {
    for (let sent = 0; !this.answering; sent++) {
      if (sent === MOST_GREETINGS) throw new Error("The kernel did not answer within two minutes.");
      await this.shell.send(encodeRequest("kernel_info_request", {}, this.connection.key).frames);
      await Promise.race([sleep(GREETING_INTERVAL_MS), this.ended]);
    }
  }

  private async listen(socket: Dealer | Subscriber): Promise<void> {
    for await (const frames of socket) {
      const message = decodeMessage(frames);
      if (socket === this.shell) this.events.emit(`reply ${message.parent}`, message.content);
      else if (message.type !== "status") this.onOutput(message);
      else {
        this.answering = true;
        this.events.emit(`${message.content.execution_state} ${message.parent}`);
      }
    }
  }
}
