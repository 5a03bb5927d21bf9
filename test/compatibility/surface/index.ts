// The parts of the surface, each with what finds its facts. Facts are named after their inputs, so add inputs freely and
// leave those that are there as they are.
import { commandFacts } from "./commands";
import { configFacts } from "./config";
import { hookFacts } from "./hook";
import { serverFacts } from "./server";

export const SURFACE = { commands: commandFacts, config: configFacts, hook: hookFacts, server: serverFacts };
