// Every command, in the order of the help.
import type { CommandTable } from "./command";

export const COMMANDS: CommandTable = {};
