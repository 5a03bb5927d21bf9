// Settings that switch a client's hooks off.
import type { Switch } from "./host";
import { JsonFile } from "./json";

type ReadSetting = (file: string, keys: string[]) => unknown;

/** Each file overrides those before it. */
export function findSwitch(
  files: string[],
  setting: string,
  off: boolean,
  read: ReadSetting = (file, keys) => JsonFile.open(file).get(keys),
): Switch | undefined {
  const keys = setting.split(".");
  const file = files.findLast((file) => read(file, keys) !== undefined);
  return file !== undefined && read(file, keys) === off ? { setting: `${setting} = ${off}`, file } : undefined;
}
