// Codex. It copies the plugin into its own cache, and runs no hook until the user has trusted it.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { parse } from "smol-toml";
import { asMessage } from "../../listener/message";
import { statOf } from "../../workspace/files";
import { findProgram } from "../../workspace/programs";
import { homeDirectory } from "../../workspace/site";
import { decodeText } from "../../workspace/text";
import { VERSION } from "../../workspace/version";
import type { Change } from "../changes";
import { CHECKOUT_SOURCE, checkoutSource, pathIn, projectSettings } from "../checkout";
import { type Installer, MARKETPLACE, PLUGIN_ID, readSettings, runClient, settingsFolder } from "../host";
import { JsonFile } from "../json";
import { findSwitch } from "../switches";

interface CodexConfig {
  features?: { hooks?: boolean };
  marketplaces?: Record<string, { source?: string }>;
  plugins?: Record<string, { enabled?: boolean }>;
}

const codexHome = (): string => settingsFolder("CODEX_HOME", ".codex");
const configFile = (): string => join(codexHome(), "config.toml");

function readConfig(file = configFile()): CodexConfig {
  const read = (path: string): CodexConfig => parse(decodeText(readFileSync(path)), { integersAsBigInt: "asNeeded" });
  return readSettings(file, read) ?? {};
}

export const codex: Installer = {
  name: "codex",
  title: "Codex",
  readSessions: async (harvest) => (await import("../../harvest/hosts/codex")).readCodex(harvest, codexHome()),

  plugin() {
    const entry = readConfig().plugins?.[PLUGIN_ID];
    const cache = join(codexHome(), "plugins", "cache", MARKETPLACE, "rag-rat");
    if (!entry || !statOf(cache)?.isDirectory()) return undefined;
    const version = readdirSync(cache).find((name) => /^\d/.test(name));
    return version === undefined ? undefined : { version, enabled: entry.enabled !== false };
  },

  add(source) {
    const known = readConfig().marketplaces?.[MARKETPLACE];
    if (known && known.source !== source) runClient(codex, "plugin", "marketplace", "remove", MARKETPLACE);
    runClient(codex, "plugin", "marketplace", "add", source);
    runClient(codex, "plugin", "add", PLUGIN_ID);
  },

  remove() {
    const { plugins, marketplaces } = readConfig();
    if (plugins?.[PLUGIN_ID]) runClient(codex, "plugin", "remove", PLUGIN_ID);
    if (marketplaces?.[MARKETPLACE]) runClient(codex, "plugin", "marketplace", "remove", MARKETPLACE);
    return Boolean(plugins?.[PLUGIN_ID] || marketplaces?.[MARKETPLACE]);
  },

  hooksSwitch(cwd) {
    const files = [configFile(), ...projectSettings(cwd, ".codex/config.toml")];
    return findSwitch(files, "features.hooks", false, (file) => readConfig(file).features?.hooks);
  },

  inCheckout: (top) => [checkoutSource(top), offer(pathIn(top, ".agents/plugins/marketplace.json"))],

  async pendingApproval() {
    const hooks = (await listHooks().catch(() => [])).filter(({ key }) => key.startsWith(`${PLUGIN_ID}:`));
    if (hooks.length > 0 && hooks.every(({ trustStatus }) => ["trusted", "managed"].includes(trustStatus))) return;
    return 'Start `codex` and trust the hooks of rag-rat when it asks ("Trust all and continue"), or under /hooks.';
  },
};

/** Lists the plugin under /plugins, in the checkout's marketplace. That keeps its name if it has one. */
function offer(path: string): Change {
  const plugin = { name: "rag-rat", source: { source: "local", path: `./${CHECKOUT_SOURCE}/plugins/rag-rat` } };
  const isOwn = (item: unknown): boolean => asMessage(item)?.name === plugin.name;
  const isMade = (): boolean => JsonFile.open(path).itemsOf(["plugins"]).some(isOwn);
  return {
    path,
    isMade,
    make: () =>
      JsonFile.open(path).edit((file) => {
        if (!isMade()) file.addItem(["plugins"], plugin);
        if (!file.find(["name"])) file.set(["name"], MARKETPLACE);
      }),
    undo: () =>
      JsonFile.open(path).edit((file) => {
        file.removeItems(["plugins"], isOwn);
        if (file.get(["name"]) === MARKETPLACE && file.itemsOf(["plugins"]).length === 0) file.unset(["name"]);
      }),
  };
}

const APP_SERVER_TIMEOUT_MS = 10_000;

/** Trust is tied to a hash of the plugin's files that only Codex can compute, so Codex is asked. */
async function listHooks(): Promise<{ key: string; trustStatus: string }[]> {
  const program = findProgram(codex.name);
  if (!program) throw new Error("codex is not on PATH");
  await using server = Bun.spawn([program.path, "app-server"], {
    env: program.env,
    stdio: ["pipe", "pipe", "ignore"],
    timeout: APP_SERVER_TIMEOUT_MS,
  });
  const requests = [
    { id: 1, method: "initialize", params: { clientInfo: { name: "rag-rat", version: VERSION } } },
    { method: "initialized" },
    { id: 2, method: "hooks/list", params: { cwds: [homeDirectory()] } },
  ];
  for (const request of requests) server.stdin.write(`${JSON.stringify(request)}\n`);
  await server.stdin.flush();
  for await (const line of createInterface(Readable.from(server.stdout))) {
    const { id, result } = JSON.parse(line);
    if (id === 2) return result.data[0].hooks;
  }
  return [];
}
