// Runs a group of tests on every client, by each way of installing the plugin.
import { afterAll, beforeAll, describe, setDefaultTimeout } from "bun:test";
import { CLIENTS, type Client } from "./clients";
import { Machine } from "./machine";
import { type Mirror, startMirror } from "./mirror";

const ROUTES = {
  "rag-rat install": async (machine: Machine) => void (await machine.runDownload("install", machine.client.name)),
  /** The executable arrives by the launcher's download. */
  "its own plugin commands": (machine: Machine, mirror: Mirror) => {
    machine.env.RAG_RAT_RELEASE_URL = mirror.releases;
    return machine.client.addPlugin(machine, mirror);
  },
};

type Route = keyof typeof ROUTES;
type Setting = { client: Client; machine: Machine; mirror: Mirror };

/** A mirror and a machine for the tests of the enclosing `describe`. They exist once its tests run. */
export function freshMachine(client: Client) {
  setDefaultTimeout(600_000);
  const setting = { client } as Setting;
  beforeAll(() => {
    setting.mirror = startMirror();
    setting.machine = new Machine(client);
    setting.machine.env.npm_config_registry = setting.mirror.npm;
  });
  afterAll(async () => {
    await setting.machine[Symbol.asyncDispose]();
    await setting.mirror.stop();
  });
  return setting;
}

export function onEveryClient(tests: (setting: Setting) => void, routes: Route[] = ["rag-rat install"]) {
  for (const client of CLIENTS) {
    describe.each(routes.filter((route) => client.addPlugin || route === "rag-rat install"))(
      `${client.name} by %s`,
      (route) => {
        const setting = freshMachine(client);
        beforeAll(async () => {
          await ROUTES[route](setting.machine, setting.mirror);
          await client.approve?.(setting.machine);
        });
        tests(setting);
      },
    );
  }
}
