export { payloads } from "./opencode";
