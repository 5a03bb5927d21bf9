import { npmFiles } from "../../bench/registries";
import { claude } from "../../hosts/clients/claude";

/** The folder with claude.exe, in the version that the other tests of real clients run. */
export const fetchClaude = () => npmFiles(claude.npmPackage.replace("linux", "win32"));
