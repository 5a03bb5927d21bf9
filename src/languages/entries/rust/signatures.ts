// Reads the table of the standard library into terms, a type at a time and only when it is asked for.
import { type LibraryType, words } from "../../core/language";
import { builtIn, instance, lambda, member, type Term, tuple, typeVariable } from "../../core/terms";
import type { Entry } from "../../facts";
import { LIBRARY, type Signatures } from "./library";

let declared: Map<string, { typeParameters: string[]; signatures: Signatures }> | undefined;
const read = new Map<string, LibraryType>();

export function libraryType(name: string): LibraryType | undefined {
  declared ??= new Map(
    Object.entries(LIBRARY).flatMap(([heads, signatures]) =>
      Array.from(heads.matchAll(/([^\s<]+)(?:<(.*?)>)?/g), ([, type = "", parameters]) => {
        return [type, { typeParameters: parameters?.split(", ") ?? [], signatures }] as const;
      }),
    ),
  );
  const found = declared.get(name);
  return found && read.getOrInsertComputed(name, () => readType(name, found.typeParameters, found.signatures));
}

function readType(typeName: string, typeParameters: string[], signatures: Signatures): LibraryType {
  // A generic type's `Self` is written out, so that `Box::new(x)` learns its `T` from `x`.
  const variables = typeParameters.map((name): Term => typeVariable(name));
  const self = variables.length > 0 ? builtIn(typeName, variables) : typeVariable<never>("Self");
  const members = new Map<string, Entry>();
  for (const [signature, names] of Object.entries(signatures)) {
    const entry = new SignatureReader(signature, typeParameters, self).entry();
    for (const name of words(names)) members.set(name, { ...entry, name });
  }
  return { typeParameters, member: (name) => members.get(name) };
}

class SignatureReader {
  private readonly tokens: string[];

  constructor(
    signature: string,
    private readonly typeParameters: string[],
    private readonly self: Term,
  ) {
    this.tokens = signature.match(/->|::|\[;?\]|\w+|[^\s,]/g) ?? [];
  }

  entry(): Omit<Entry, "name"> {
    if (this.skip("=")) return { kind: "type", value: this.type() };
    return { kind: "method", typeParameters: ["U"], ...this.signature() };
  }

  private signature(): { parameters: Term[]; returns: Term } {
    this.skip("(");
    return { parameters: this.list(")"), returns: this.skip("->") ? this.type() : null };
  }

  private type(): Term {
    const name = this.tokens.shift() ?? "_";
    if (name === "_") return null;
    if (name === "(") return tuple(this.list(")"));
    if (name === "Self") return this.self;
    if (name === "Owned") return ["&", this.self, ""];
    if (name === "Fn") {
      const { returns, parameters } = this.signature();
      return lambda(returns, parameters);
    }
    if (name.length > 1 && !this.typeParameters.includes(name))
      return builtIn(name, this.skip("<") ? this.list(">") : []);
    const variable: Term = typeVariable(name);
    return this.skip("::") ? instance(member(variable, this.tokens.shift() ?? "")) : variable;
  }

  private list(end: string): Term[] {
    const types: Term[] = [];
    while (this.tokens.length > 0 && !this.skip(end)) types.push(this.type());
    return types;
  }

  private skip(token: string): boolean {
    return this.tokens[0] === token && !!this.tokens.shift();
  }
}
