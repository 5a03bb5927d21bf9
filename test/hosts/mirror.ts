// Stands in on loopback for where the project would be published: a git host, an npm registry and a release page.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { version } from "../../package.json";
import { DIST, projectCopy } from "../support/project";

export function startMirror() {
  const project = projectCopy();
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    routes: {
      "/git/rag-rat.git/*": (request) => gitOverHttp(request, project.root),
      "/npm/:name": ({ params, url }) => packageDocument(params.name, new URL(url).origin),
      [`/releases/v${version}/:name`]: ({ params }) => new Response(Bun.file(join(DIST, params.name))),
    },
    fetch: () => new Response("{}", { status: 404 }),
  });
  project.resources.defer(() => server.stop(true));
  const { origin } = server.url;
  return {
    project,
    git: `${origin}/git/rag-rat.git`,
    npm: `${origin}/npm/`,
    releases: `${origin}/releases`,
    stop: () => project[Symbol.asyncDispose](),
  };
}

export type Mirror = ReturnType<typeof startMirror>;

/** Both clients refuse `file://`, and clone shallowly, which a folder of static files cannot serve. */
async function gitOverHttp(request: Request, repository: string) {
  const { pathname, search } = new URL(request.url);
  const { stdout } = Bun.spawnSync(["git", "http-backend"], {
    stdin: Buffer.from(await request.arrayBuffer()),
    env: {
      PATH: process.env.PATH,
      GIT_HTTP_EXPORT_ALL: "1",
      PATH_TRANSLATED: pathname.replace("/git/rag-rat.git", join(repository, ".git")),
      QUERY_STRING: search.slice(1),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers.get("content-type") ?? "",
      HTTP_CONTENT_ENCODING: request.headers.get("content-encoding") ?? "",
    },
  });
  const headEnd = stdout.indexOf("\r\n\r\n");
  const type = /^Content-Type: (.*)/im.exec(stdout.toString("latin1", 0, headEnd))?.[1] ?? "text/plain";
  return new Response(stdout.subarray(headEnd + 4), { headers: { "content-type": type } });
}

async function packageDocument(name: string, origin: string) {
  const file = `${name}-${version}.tgz`;
  if (!readdirSync(DIST).includes(file)) return new Response("{}", { status: 404 });
  const { stdout } = Bun.spawnSync(["tar", "xzOf", join(DIST, file), "--occurrence", "package/package.json"]);
  const integrity = `sha512-${Bun.CryptoHasher.hash("sha512", await Bun.file(join(DIST, file)).bytes(), "base64")}`;
  const dist = { tarball: `${origin}/releases/v${version}/${file}`, integrity };
  const versions = { [version]: { ...JSON.parse(stdout.toString()), dist } };
  return Response.json({ name, "dist-tags": { latest: version }, versions });
}
