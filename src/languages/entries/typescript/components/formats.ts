// What sets the markup of Vue, Svelte and Astro apart.

export interface Format {
  /** Code in the text stands between two braces, and in attributes only where `holdsCode` says so. */
  doublesBraces?: true;
  /** Matches the names of the attributes whose quoted value is code. */
  holdsCode?: RegExp;
  /** Matches an attribute's name. Its group names something of the script, as `prefix` followed by that in camel case. */
  directive?: { pattern: RegExp; prefix: string };
  /** Each group holds names that the markup itself declares. */
  declares?: RegExp;
  /** Its group is a script at the top of the file. */
  frontMatter?: RegExp;
  /** Code may hold markup again. */
  nestsMarkup?: true;
  /** The markup also sees the members of the default export. */
  seesOptions?: true;
}

export const FORMATS: Record<string, Format> = {
  ".vue": {
    doublesBraces: true,
    holdsCode: /^(?:v-|[:@#.]|slot-scope$)/,
    directive: { pattern: /^v-(?!(?:if|else|for|show|on|bind|model|slot|html|text)\b)([\w-]+)/, prefix: "v-" },
    declares: /\sv-for=["']([^"']{1,200}?)\s(?:in|of)\s|\s(?:v-slot|slot-scope|#)[^\s=]{0,80}=["']([^"']{1,400})/g,
    seesOptions: true,
  },
  ".svelte": {
    directive: { pattern: /^(?:use|transition|in|out|animate):([\w$]+)/, prefix: "" },
    declares:
      /\{(?:#each\s.{1,400}?\sas|#await\s.{1,400}?\s(?:then|catch)|:then|:catch|#snippet)\s([^}]{1,400})|\slet:(\w+(?:=\{[^}]{1,200})?)/g,
  },
  ".astro": { frontMatter: /^\s*---(.*?)\n---/ds, nestsMarkup: true },
};

export const formatOf = (path: string): Format | undefined => FORMATS[path.slice(path.lastIndexOf("."))];
