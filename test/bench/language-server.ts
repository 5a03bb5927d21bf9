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
  connection.onRequest(() => null);
  connection.listen();
  await connection.sendRequest("initialize", {
    processId: process.pid,
    workspaceFolders: [{ uri: pathToFileURL(root).href, name: "corpus" }],
    capabilities: {
      textDocument: {
        documentSymbol: { hierarchicalDocumentSymbolSupport: true },
        // A client that could ask for diagnostics is not sent any, which spares the server checking every file.
        diagnostic: { dynamicRegistration: true },
      },
    },
  });
  await connection.sendNotification("initialized", {});
  await connection.sendNotification("workspace/didChangeConfiguration", { settings: {} });

  const uriOf = (path: string) => pathToFileURL(join(root, path)).href;
  return {
    /** Opening a file makes a server forget what it has worked out, so open them all before asking. */
    async open(paths: string[], languageId: string) {
      for (const path of paths) {
        const text = await Bun.file(join(root, path)).text();
        const textDocument = { uri: uriOf(path), languageId, version: 1, text };
        await connection.sendNotification("textDocument/didOpen", { textDocument });
      }
    },
    ask: (method: string, path: string, parameters = {}) =>
      connection.sendRequest(`textDocument/${method}`, { textDocument: { uri: uriOf(path) }, ...parameters }),
    [Symbol.dispose]: () => server.kill(),
  };
}
