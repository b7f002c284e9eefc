// Lists the package's public types, with a line for each name, and for each member with its type or parameters.

import { readFileSync } from "node:fs";

const types = new URL("../../bindings/js/dist/types/", import.meta.url);
const read = (file) => readFileSync(new URL(file, types), "utf8").replace(/\/\*.*?\*\//gs, "");

for (const [, list, file] of read("api.d.ts").matchAll(/export (?:type )?\{(.*?)\} from "(.*?)\.js"/gs)) {
  const declarations = read(`${file}.d.ts`).split(/^(?=\w)/m);
  for (const name of list.split(",").map((name) => name.replace("type ", "").trim())) {
    const declaration = declarations.find((text) => new RegExp(`^export (declare )?\\w+ ${name}\\b`).test(text));
    const [head, ...members] = declaration.split(/\n {4}(?=[^ }])/).map((text) => text.replace(/\s+/g, " ").trim());
    // A union may grow, so each of its alternatives has a line.
    const alternatives = /^export type \w+ = (.*);$/.exec(head)?.[1].split(" | ") ?? [];
    for (const alternative of alternatives) console.log(`${name} may be ${alternative}`);
    if (!alternatives.length) console.log(head.replace(/^export (declare )?| \{$/g, ""));
    for (const member of members.filter((text) => /^\w/.test(text))) {
      console.log(`${name}.${member.replace(/;( \})?$/, "")}`);
    }
  }
}
