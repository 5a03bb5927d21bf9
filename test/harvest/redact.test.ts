import { expect, test } from "bun:test";
import { redact } from "../../src/harvest/redact";

/** Made here, so that no scanner takes this file for a leak. */
const random = (length: number, encoding: "base64url" | "hex" = "base64url") =>
  new Bun.CryptoHasher("sha512").update(String(length)).digest(encoding).slice(0, length);

test.each([
  ["use @ for CI", `ghp_${random(36)}`],
  ["use @.", `sk-ant-api03-${random(70)}`],
  ["id @ here", `AKIA${random(16, "hex").toUpperCase()}`],
  ["the key @ leaked", random(40)],
  ["signed with @", random(64, "hex")],
  ["cookie @ expired", `eyJ${random(20)}.eyJ${random(30)}.${random(43)}`],
  ["postgres://app:@@db.invalid/app", "p@ss"],
  ["curl -H 'Authorization: Basic @' x", "dXNlcjpwYXNz"],
  ["curl -s -u admin:@ x", "swordfish"],
  ["mysql -u root -p@ shop", "swordfish"],
  ["STRIPE_KEY=@ first", "swordfish"],
  ["export DB_PASSWORD=@ first", "swordfish"],
  ['{"api_key": @, "a": 1}', '"two words"'],
  ["client_secret: @", "swordfish"],
  ["run with --token @ now", "swordfish"],
  ["the staging password is @ for now", "Tr0ub4dor&3"],
  ["key:\n@\nthen", `-----BEGIN EC PRIVATE ${"KEY"}-----\nabc\n-----END EC PRIVATE KEY-----`],
  ["key:\n@\nthen", `-----BEGIN PRIVATE ${"KEY"}-----\n${"A".repeat(64)}`],
])("%j loses its secret", (text, secret) => {
  expect(redact(text.replace("@", secret))).toBe(text.replace("@", "[redacted]"));
});

test.each([
  "The token is refreshed hourly, and the password is never logged. Bearer authentication is off.",
  "Keep partition_key: tenant_id and primary_key=True, with has_secret=false, and token = await load() in mysql -p shop",
  "See src/components/v2/OAuth2CallbackHandler.tsx and db/migrate/20240105_add_x_to_y.rb",
  "parseHTTPResponseHeadersIntoUTF8Map breaks if token == null or MAX_TOKENS=4096, since sk-learn-compatible-wrapper",
  `Reverted in ${random(40, "hex")}, for job 123e4567-e89b-12d3-a456-426614174000`,
  "https://example.invalid:8080/org/repo/pull/1234/files?w=1 or git@example.invalid:org/repo.git",
])("%j stays", (text) => {
  expect(redact(text)).toBe(text);
});
