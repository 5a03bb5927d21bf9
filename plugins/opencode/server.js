import { pluginFor } from "./plugin.js";

export default pluginFor("opencode");
