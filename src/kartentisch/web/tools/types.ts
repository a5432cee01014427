/** Writes `net/schema.ts` from the protocol's schema, for the type checker. The build does not need it. */

import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const schema = JSON.parse(readFileSync("docs/protocol.schema.json", "utf8"));
const anyOf = Object.keys(schema.$defs).map((name) => ({ $ref: `#/$defs/${name}` }));
const types = await compile({ $defs: schema.$defs, anyOf }, "Anything", {
  bannerComment: "/** Generated from docs/protocol.schema.json. */",
  additionalProperties: false,
  ignoreMinAndMaxItems: true,
});
writeFileSync(new URL("../net/schema.ts", import.meta.url), types);
