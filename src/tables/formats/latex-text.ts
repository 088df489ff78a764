/** Characters that LaTeX reads as markup, that its default font prints as something else, or that pdflatex lacks. */
const SPELLED: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  "`": "\\textasciigrave{}",
  '"': "\\texttt{\\char34}",
  // At the start of a row, these two would be read as part of the \\ before them.
  "[": "{[}",
  "*": "{*}",
  "–": "--",
  "−": "$-$",
  "≤": "$\\leq$",
  "≥": "$\\geq$",
  "≈": "$\\approx$",
  "≠": "$\\neq$",
  "∞": "$\\infty$",
  "∅": "$\\emptyset$",
  "›": "\\textgreater{}",
  "′": "$'$",
  "↑": "$\\uparrow$",
  "↓": "$\\downarrow$",
  "\u00a0": "~",
  "\u2007": "\\phantom{0}",
};

/** LaTeX's default font encoding lacks these, so each is set in T1, which needs no package. */
for (const entry of `Ąk{A} ąk{a} Ęk{E} ęk{e} Įk{I} įk{i} Ųk{U} ųk{u} Ǫk{O} ǫk{o} ˛k{} ÐDH ðdh ĐDJ đdj ÞTH þth ŊNG ŋng
  «guillemotleft »guillemotright ‹guilsinglleft ‚quotesinglbase „quotedblbase`.split(/\s+/)) {
  SPELLED[entry[0]] = `{\\fontencoding{T1}\\selectfont\\${entry.slice(1)}}`;
}

/** The Greek letters that LaTeX's mathematics has. The micro sign is text already. */
const GREEK = new Map(
  `αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi πpi ρrho σsigma τtau
  υupsilon φvarphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega`
    .split(/\s+/)
    .map((entry) => [entry[0], `$\\${entry.slice(1)}$`]),
);
const isGreek = (character: string = ""): boolean => /\p{sc=Greek}/u.test(character);

/** Text that prints as it is. Scripts other than Latin are left alone, for XeLaTeX or LuaLaTeX: see `standIns`. */
export function escapeLatex(text: string): string {
  const characters = [
    ...text
      .normalize()
      .replace(/\p{Cc}+/gu, " ")
      .replace(/\p{Cs}/gu, "\ufffd"),
  ];
  const escaped = characters.map((character, i) => {
    if ("&%$#_{}".includes(character)) return `\\${character}`;
    // A Greek letter alone is a symbol, as in β-lactam, and not part of a Greek word.
    if (GREEK.has(character) && !isGreek(characters[i - 1]) && !isGreek(characters[i + 1])) return GREEK.get(character);
    const startsLigature = "-',".includes(character) && characters[i + 1] === character;
    return startsLigature ? `${character}{}` : (SPELLED[character] ?? character);
  });
  return escaped.join("");
}

/** Gives an escaped number a true minus sign, and a power of ten in place of "e". */
export function typesetNumber(number: string): string {
  return number.replace(/^-(?=[\dI])/, () => "$-$").replace(/e\+?(-?\d+)$/, (_, power) => `$\\times10^{${power}}$`);
}

/** What pdflatex may not know: all but the letters and punctuation of European languages. */
const UNUSUAL = /[^\n -\u017f‘’“”…—•€]|[ĦħĸĿŀŉŦŧſ]/gu;
const ACCENTS = new Map(
  [..."\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0331"].map((mark, i) => [
    mark,
    "`'^~=u.\"rHvdcb"[i],
  ]),
);

/**
 * Lines to go before `source`, lest pdflatex stop at a character that it has no font for. Each gives a stand-in, unless
 * the document has set that character up. XeLaTeX and LuaLaTeX never look at them.
 */
export function standIns(source: string): string {
  const lines = Array.from(
    new Set(source.match(UNUSUAL)),
    (character) => `\\standin{${character}}{${standIn(character)}}%\n`,
  );
  if (lines.length === 0) return "";
  const name = "u8:\\detokenize{#1}\\endcsname";
  return `\\providecommand{\\standin}[2]{\\ifcsname ${name}\\else\\expandafter\\gdef\\csname ${name}{#2}\\fi}%\n${lines.join("")}`;
}

/** The nearest letters, with the accents that LaTeX has, or else the character's number. */
function standIn(character: string): string {
  if (/[\p{M}\p{Cf}]/u.test(character)) return "";
  const parts = [...character.normalize("NFKD")];
  const base = parts.filter((part) => !/\p{M}/u.test(part)).join("");
  if (GREEK.has(base)) return GREEK.get(base)!;
  if (/^[οςΑΒΕΖΗΙΚΜΝΟΡΤΥΧ]$/.test(base))
    return base === "ς" ? "$\\varsigma$" : "o ABEZHIKMNOPTYX"["οςΑΒΕΖΗΙΚΜΝΟΡΤΥΧ".indexOf(base)];
  if (!/^[ -~]+$/.test(base))
    return `{[}U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}]\\allowbreak{}`;
  // LaTeX can set one accent above a letter, and then one below it.
  const accents = parts.flatMap((mark) => ACCENTS.get(mark) ?? []);
  const kept = [accents.find((accent) => !"dcb".includes(accent)), accents.find((accent) => "dcb".includes(accent))];
  return kept.reduce((text: string, accent) => (accent ? `\\${accent}{${text}}` : text), escapeLatex(base));
}
