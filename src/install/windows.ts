// The plugins start the launcher through sh, which Windows lacks. There they are made to name the executable itself.
import type { Files } from "./files";
import type { Installer } from "./host";

export function startDirectly(plugins: Files, hosts: readonly Installer[], executable: string): void {
  for (const [path, content] of plugins) {
    if (!path.endsWith(".json")) continue;
    const document = JSON.parse(content.toString(), (key, value) => {
      if (typeof value?.command !== "string") return value;
      if (key === "rag-rat") return { ...value, command: executable, args: ["mcp"] };
      const host = hosts.find(({ name }) => value.command.includes(` agent-hook ${name} `));
      return { ...value, ...host?.windowsHook?.(executable) };
    });
    plugins.set(path, Buffer.from(JSON.stringify(document, null, 2)));
  }
}

/** It succeeds even if the executable is gone. */
export function powerShellHook(executable: string, host: string): string {
  // PowerShell takes typographic quotes for plain ones.
  return `try { & '${executable.replace(/['\u2018-\u201b]/g, "$&$&")}' agent-hook ${host} } catch {}; exit 0`;
}
