import { pluginFor } from "../opencode/plugin.js";

export default pluginFor("kilo");
