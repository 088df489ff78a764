import { seededRandom } from "../../src/basics/random";

const TOPICS = {
  "billing/refund": "refund money back return",
  "billing/invoice": "invoice receipt copy statement",
  "access/password": "password reset forgot login",
  "access/locked": "locked blocked account suspended",
};
export const PATHS = Object.keys(TOPICS);

/** Most rows name their topic. A fifth name only their branch, and a tenth name nothing. `x` and `y` say much the same. */
export function tickets(count, seed) {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  return Array.from({ length: count }, () => {
    const [label, luck] = [pick(PATHS), random()];
    const own = TOPICS[label].split(" ");
    const branch = label.startsWith("billing") ? "payment" : "website";
    const words = luck < 0.7 ? [pick(own), pick(own), branch] : luck < 0.9 ? [branch] : [];
    const text = [pick(["please", "hello", "urgent"]), ...words, pick(["help", "thanks", "today"])].join(" ");
    const index = PATHS.indexOf(label);
    return { label, text, x: 10 * (index >> 1) + random(), y: (luck < 0.7 ? 10 * (index & 1) : 5) + random() };
  });
}

export const asText = { labels: "label", text: ["text"], ignore: ["x", "y"] };
export const asNumbers = { labels: "label", features: ["x", "y"] };
