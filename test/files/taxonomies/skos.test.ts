import { describe, expect, it } from "vitest";
import { readHierarchy } from "../../../src";
import { fileWith } from "../../support/files";
import { captureWarnings } from "../../support/warnings";

const SKOS = "http://www.w3.org/2004/02/skos/core#";
const TURTLE = `@prefix skos: <${SKOS}> .\n@prefix : <http://v/> .
:pets a skos:Concept ; skos:prefLabel "Pets"@en-GB, "Lemmikit"@fi ; skos:narrower :cats .
:cats skos:prefLabel "Cats"@en, "Kissat"@fi ; skos:altLabel "Felines"@en, "Mirrit"@fi ; skos:scopeNote "Small"@en .
:dogs skos:prefLabel "Dogs"@en, "Koirat"@fi ; skos:broader :pets .
:all a skos:Collection ; skos:member :cats .\n`;
const XML = `<?xml version="1.0"?>\n<!DOCTYPE rdf:RDF [<!ENTITY v "http://v/">]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="${SKOS}" xml:lang="en">
<Concept rdf:about="&v;pets"><prefLabel>Pets</prefLabel>
<narrower><Concept rdf:about="&v;cats"><prefLabel>Cats</prefLabel><altLabel>Felines</altLabel><definition>Small</definition></Concept></narrower></Concept>
<rdf:Description rdf:about="&v;dogs"><prefLabel>Dogs</prefLabel><broader rdf:resource="&v;pets"/></rdf:Description>
</rdf:RDF>\n`;
const TRIPLES = [
  'pets prefLabel "Pets"',
  'cats prefLabel "Cats"',
  'dogs prefLabel "Dogs"',
  'cats altLabel "Felines"',
  'cats definition "Small"',
  "cats broader <http://v/pets>",
  "dogs broader <http://v/pets>",
]
  .map((line) => line.replace(/(\w+) (\w+) (.*)/, `<http://v/$1> <${SKOS}$2> $3 .\n`))
  .join("");
const read = (name, text, options = {}) => readHierarchy(fileWith(name, text), options);

describe("SKOS", () => {
  it.each([
    ["a.ttl", TURTLE],
    ["a.rdf", XML],
    ["a.xml", XML],
    ["a.owl", TURTLE],
    ["a.nt", TRIPLES],
    ["a.ttl", `<note> <says> "RDF " .\n${TURTLE}`],
  ])("is read from %s", async (name, text) => {
    const warnings = captureWarnings();
    const hierarchy = await read(name, text, { language: "EN" });
    expect([hierarchy.nodes.length, hierarchy.children("Pets")]).toEqual([3, ["http://v/cats", "http://v/dogs"]]);
    expect([hierarchy.synonyms("Cats"), hierarchy.description("Cats"), warnings]).toEqual([["Felines"], "Small", []]);
  });

  it("takes names, synonyms and descriptions in one language", async () => {
    const warnings = captureWarnings();
    const finnish = await read("a.ttl", TURTLE.replace(', "Koirat"@fi', ""), { language: "fi" });
    expect([finnish.names.toSorted(), finnish.synonyms("Kissat"), finnish.description("Kissat")]).toEqual([
      ["Dogs", "Kissat", "Lemmikit"],
      ["Mirrit"],
      "",
    ]);
    expect((await read("a.ttl", TURTLE)).name("http://v/cats")).toBe("Cats");
    expect(warnings).toEqual([
      expect.stringMatching(/1 concept has a name only in other.*"Dogs"/),
      expect.stringMatching(/For "fi", give `language`/),
    ]);
    await expect(read("a.ttl", TURTLE, { language: "sv" })).rejects.toThrow(
      /no names in the `language` "sv", only in "en", "fi"/,
    );
  });

  it("leaves out what is deprecated or only mentioned, and reads SKOS-XL", async () => {
    const warnings = captureWarnings();
    const more = `:pets skos:broader :life . :dogs <http://www.w3.org/2002/07/owl#deprecated> true .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> . <#fish> a skos:Concept ; xl:prefLabel [ xl:literalForm "Fish"@en ] .`;
    const hierarchy = await read("a.ttl", TURTLE + more, { language: "en" });
    expect([hierarchy.names.toSorted(), hierarchy.name("#fish")]).toEqual([["Cats", "Fish", "Pets"], "Fish"]);
    expect(warnings).toEqual([expect.stringContaining('such as "http://v/life"')]);
  });

  it.each([
    ["a.ttl", TURTLE.replace(":dogs", ":dogs ]"), /a.ttl, line 5: This is not valid Turtle/],
    ["a.ttl", TURTLE.slice(0, -5), /a.ttl, line \d: This is not valid Turtle/],
    ["a.rdf", XML.replace("</rdf:RDF>", ""), /a.rdf, line \d: This is not valid RDF\/XML/],
    ["a.ttl", `${TURTLE}:pets skos:broader :cats .`, /a.ttl: The hierarchy has a cycle/],
    ["a.ttl", "", /no skos:Concept/],
  ])("is refused with the cause: %s (%#)", async (name, text, message) => {
    await expect(read(name, text, { language: "en" })).rejects.toThrow(message);
  });
});

it("a vocabulary with only transitive links gets a warning", async () => {
  const warnings = captureWarnings();
  const path = fileWith("a.ttl", TURTLE.replace(/skos:(broader|narrower)/g, "$&Transitive"));
  await readHierarchy(path, { language: "en" });
  expect(warnings).toEqual([expect.stringMatching(/only transitive links/)]);
});
