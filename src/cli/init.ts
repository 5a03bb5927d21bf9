// `rag-rat init`
import { dirname, join } from "node:path";
import { isatty } from "node:tty";
import { countRules } from "../digest/rules/find";
import { fromIndex } from "../hook/fallback";
import { listFiles, WHOLE_TREE } from "../indexer/list-files";
import { readIndex } from "../read-model/index";
import type { Search } from "../search/search";
import { checkoutAround } from "../workspace/checkout";
import { HOOK_SWITCHES } from "../workspace/config";
import { isReadOnly, UserError } from "../workspace/errors";
import { statOf } from "../workspace/files";
import { realPath } from "../workspace/paths";
import { CONFIG_NAME, findSiteFor, homeDirectory, type Site, siteOf } from "../workspace/site";
import { oneLine, plural } from "../workspace/text";
import { loadWorkspace, type Workspace } from "../workspace/workspace";
import { writeAtomically } from "../workspace/write";
import type { Call, Command, Report } from "./command";
import { describeUpdate, indexWithProgress } from "./index";

const TEMPLATE = `# rag-rat adds repo memories and symbol facts to a coding agent's searches.
# As it stands, this file means: index everything that git does not ignore.

[index]
# exclude = ["vendor/", "**/*.snap"]

[memory]
# scope = "shared"  # "private" keeps new memories out of git

[hook]
# Each is on unless set to false.
${Object.values(HOOK_SWITCHES)
  .map((key) => `# ${key} = true\n`)
  .join("")}`;

export const command: Command = {
  flags: {
    yes: { short: "y", help: "Do not ask before writing the config" },
    "dry-run": { help: "Show what would be written, and change nothing" },
    force: { help: "Replace an existing config" },
  },
  async run(call) {
    const site = findSiteFor(call.cwd, call.text("config")) ?? newSite(call);
    const { configPath } = site;
    if (!statOf(dirname(configPath))?.isDirectory()) {
      throw new UserError(`There is no folder ${dirname(configPath)}. Create it, or name another place with --config.`);
    }
    const writes = call.has("force") || !statOf(configPath, "keep");
    if (call.has("dry-run")) {
      const text = writes
        ? `Would write ${configPath}, and index:\n\n${TEMPLATE}`
        : `Would keep ${configPath}, and index.`;
      return { text: text.trimEnd(), json: { config: configPath, written: false, indexed: false, digest: null } };
    }
    if (writes && !call.has("yes") && isatty(0) && isatty(1) && !confirm(oneLine(`Write ${configPath} and index?`))) {
      throw new UserError("Nothing was written.");
    }
    if (writes) writeAtomically(configPath, TEMPLATE);
    return indexAndShow(loadWorkspace(site), writes);
  },
};

function newSite(call: Call): Site {
  const cwd = realPath(call.cwd);
  const top = checkoutAround(cwd)?.top ?? cwd;
  if ((top === realPath(homeDirectory()) || dirname(top) === top) && !call.has("force")) {
    throw new UserError(`That would index all of ${top}. Run it in a project's folder, or add --force.`);
  }
  return siteOf(join(top, CONFIG_NAME));
}

async function indexAndShow(workspace: Workspace, written: boolean): Promise<Report> {
  const lines = [`${written ? "Wrote" : "Kept"} ${workspace.configPath}.`];
  const { files } = await listFiles({ ...workspace, root: workspace.boundary }, WHOLE_TREE);
  const rules = countRules(workspace.boundary, files);
  const json = { config: workspace.configPath, written, indexed: false, digest: null, rule_files: rules };
  try {
    lines.push(describeUpdate(await indexWithProgress(workspace, false)));
  } catch (error) {
    if (!isReadOnly(error)) throw error;
    lines.push("The git directory is read-only here, as in a sandbox. The MCP server will index the repository.");
    return { text: lines.join("\n"), json };
  }
  const use = workspace.config.hook.ruleFiles
    ? "Agents are pointed to them at the code that they cover"
    : "hook.rule_files is false, so they are not used";
  lines.push(rules > 0 ? `Found ${plural(rules, "rule file")}. ${use}.` : "Found no rule files.");
  const sample = await sampleDigest(workspace);
  if (sample) lines.push("", `An agent that runs \`rg ${sample.name}\` is also told:`, "", sample.context);
  lines.push(
    "",
    "Next, start a new agent session here. `rag-rat doctor` says whether your agents are connected,",
    "and `rag-rat memory add` records what the code does not show.",
  );
  return { text: lines.join("\n"), json: { ...json, indexed: true, digest: sample?.context ?? null } };
}

/** For a much called function of some substance, if there is one. */
async function sampleDigest(workspace: Workspace): Promise<{ name: string; context: string } | undefined> {
  const sql = `SELECT name FROM symbols JOIN files f ON f.id = file_id WHERE length(name) >= 3 ORDER BY role = 'source' DESC,
    kind IN ('function', 'method') DESC, end_line - line >= 8 AND length(name) >= 8 DESC, callers DESC, name LIMIT 1`;
  const name = readIndex(workspace, ({ code }) => code.value<string>(sql));
  if (name === undefined) return undefined;
  const { root } = workspace;
  const search: Search = {
    patterns: [name],
    paths: [],
    directory: root,
    globs: [],
    dialect: "fixed",
    casing: "sensitive",
  };
  const { context } = await fromIndex(workspace, {
    kind: "search",
    search,
    cwd: root,
    session: undefined,
    agent: undefined,
  });
  return context === null ? undefined : { name, context };
}
