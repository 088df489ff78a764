// Jupyter's wire protocol, version 5.3: https://jupyter-client.readthedocs.io/en/latest/messaging.html
import { createHmac, randomBytes, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import type { Row } from "../../basics/row";

const LOOPBACK = "127.0.0.1";
const DELIMITER = "<IDS|MSG>";
const CHANNELS = ["shell", "iopub", "control", "stdin", "hb"] as const;

type Channel = (typeof CHANNELS)[number];

/** The content of a connection file. */
export type Connection = Record<`${Channel}_port`, number> &
  Record<"transport" | "ip" | "key" | "signature_scheme", string>;

export interface Message {
  type: string;
  /** The id of the request that caused it. */
  parent: string;
  content: Row;
}

/** Free loopback ports and a new signing key. */
export async function newConnection(): Promise<Connection> {
  const servers = CHANNELS.map(() => createServer().listen(0, LOOPBACK));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = CHANNELS.map((channel, i) => [`${channel}_port`, (servers[i].address() as AddressInfo).port]);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  const key = randomBytes(32).toString("hex");
  return { ...Object.fromEntries(ports), transport: "tcp", ip: LOOPBACK, key, signature_scheme: "hmac-sha256" };
}

export function addressOf(connection: Connection, channel: Channel): string {
  return `${connection.transport}://${connection.ip}:${connection[`${channel}_port`]}`;
}

export function encodeRequest(type: string, content: object, key: string): { id: string; frames: string[] } {
  const id = randomUUID();
  const date = new Date().toISOString();
  const header = { msg_id: id, msg_type: type, session: "hierlab", username: "hierlab", date, version: "5.3" };
  const parts = [header, {}, {}, content].map((part) => JSON.stringify(part));
  return { id, frames: [DELIMITER, createHmac("sha256", key).update(parts.join("")).digest("hex"), ...parts] };
}

export function decodeMessage(frames: Buffer[]): Message {
  const texts = frames.map(String);
  const [header, parent, , content] = texts.slice(texts.indexOf(DELIMITER) + 2).map((text) => JSON.parse(text));
  return { type: header.msg_type, parent: parent.msg_id, content };
}
