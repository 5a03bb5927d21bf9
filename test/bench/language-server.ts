// A client for the judges that are language servers.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "bun";
import { npmInstall } from "./registries";

/** Starts a server on the corpus, with no environment but `env`. It ends with the `using` block. */
export async function startLanguageServer(root: string, [program, ...args]: string[], env: Record<string, string>) {
  const rpc = await import(join(await npmInstall("vscode-jsonrpc@8.2.1"), "node_modules/vscode-jsonrpc/node.js"));
  const server = spawn(program, args, { env, stdio: ["pipe", "pipe", "ignore"] });
  const connection = rpc.createMessageConnection(server.stdout, server.stdin);
  connection.onClose(() => connection.dispose());
  connection.listen();
  await connection.sendRequest("initialize", {
    processId: process.pid,
    workspaceFolders: [{ uri: pathToFileURL(root).href, name: "corpus" }],
    capabilities: { textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } } },
  });
  await connection.sendNotification("initialized", {});
  await connection.sendNotification("workspace/didChangeConfiguration", { settings: {} });

  // Servers check every open file in the background, so only one is open at a time.
  let open: string | undefined;
  return {
    async ask(method: string, path: string, languageId: string, parameters = {}) {
      const uri = pathToFileURL(join(root, path)).href;
      if (open !== uri) {
        if (open) await connection.sendNotification("textDocument/didClose", { textDocument: { uri: open } });
        const text = await Bun.file(join(root, path)).text();
        await connection.sendNotification("textDocument/didOpen", {
          textDocument: { uri, languageId, version: 1, text },
        });
        open = uri;
      }
      return connection.sendRequest(`textDocument/${method}`, { textDocument: { uri }, ...parameters });
    },
    [Symbol.dispose]: () => server.kill(),
  };
}
