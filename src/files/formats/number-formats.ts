/** A number as the sheet shows it. Undefined where the number itself is the better reading. */
type Display = (value: number) => string | undefined;

/** Text in quotes, an escaped character, a colour or locale in brackets, or any one character. */
const TOKEN = /"[^"]*"|[\\_*].|\[[^\]]*\]|./gs;
const SECONDS_IN_A_DAY = 86_400;

/** For the spreadsheet formats that make a number into a code or a time. Those for amounts leave it a number. */
export function displayOf(format: string): Display | undefined {
  const all: string[] = format.match(TOKEN) ?? [];
  const tokens = (all.includes(";") ? all.slice(0, all.indexOf(";")) : all).filter(
    (t) => !/^([_*]|\[(?![hms]+\]))/i.test(t),
  );
  // Every piece of fixed text as one apostrophe.
  const shape = tokens.map((token) => (/^["\\\s()/+-]/.test(token) ? "'" : token)).join("");
  if (/^0+\.0+$/.test(shape)) return (value) => withPlaces(value, shape);
  if (/^'*0+('+0+)+'*$|^'*00+$/.test(shape)) return (value) => asCode(value, tokens);
  if (/[hs]/i.test(shape) && /^[hms[\]:.0']+$/i.test(shape.replace(/AM'PM|A'P/i, "")))
    return (value) => asTime(value, shape);
  return undefined;
}

/** 1.1 under "0.00" is "1.10". A number that the format would round is left whole. */
function withPlaces(value: number, zeros: string): string | undefined {
  const text = value.toFixed(Math.min(zeros.split(".")[1].length, 20));
  return value >= 0 && Number(text) === value ? text.padStart(zeros.length, "0") : undefined;
}

/** 101 under 00"-"00 is "01-01". The first zero takes any digits that are left over. */
function asCode(value: number, tokens: readonly string[]): string | undefined {
  if (!Number.isSafeInteger(value) || value < 0) return undefined;
  const [digits, first] = [[...String(value)], tokens.indexOf("0")];
  return tokens.reduceRight((text, token, i) => {
    if (token !== "0") return token.replace(/^\\|^"|"$/g, "") + text;
    return ((i === first ? digits.join("") : digits.pop()) || "0") + text;
  }, "");
}

/** "08:20" or "08:20:30" on the 24-hour clock. Under a format such as [h]:mm, the hours go on past 24. */
function asTime(days: number, shape: string): string | undefined {
  if (!(days >= 0 && days < (shape.includes("[") ? 1e6 : 1))) return undefined;
  const milliseconds = Math.round(days * SECONDS_IN_A_DAY * 1000);
  const hours = String(Math.floor(milliseconds / 3_600_000)).padStart(2, "0");
  const rest = new Date(milliseconds).toISOString().slice(13, 23).replace(".000", "");
  return hours + (/s/i.test(shape) ? rest : rest.replace(/(?<=:\d\d):00$/, ""));
}
