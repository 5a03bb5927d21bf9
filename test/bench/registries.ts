// Fetches pinned packages with the registries' ordinary clients. Each function returns a folder in the cache.
import { $ } from "bun";
import { cached, scratchFolder } from "./cache";

/** The files of an npm package, such as `rxjs@7.8.1`, without its dependencies. */
export const npmFiles = (spec: string) =>
  cached(`npm/${spec}`, async (folder) => {
    await using download = await scratchFolder();
    await $`npm pack --loglevel=error ${spec}`.cwd(download.path).quiet();
    await $`tar xzf *.tgz -C ${folder} --strip-components=1`.cwd(download.path);
  });

/** A folder whose `node_modules` holds these npm packages and their dependencies. No install script is run. */
export const npmInstall = (...specs: string[]) =>
  cached(`npm-install/${specs.join("+")}`, (folder) =>
    $`npm install --prefix ${folder} --ignore-scripts --no-audit --no-fund --loglevel=error ${specs}`.quiet(),
  );

/** The files of Debian packages, such as `python3-jedi=0.18.2-1`, unpacked into one tree. */
export const debianFiles = (...specs: string[]) =>
  cached(`debian/${specs.join("+")}`, async (folder) => {
    for (const spec of specs) {
      await using download = await scratchFolder();
      await orCurrentVersion(spec, (wanted) => $`apt-get download -qq ${wanted}`.cwd(download.path).quiet());
      await $`dpkg -x *.deb ${folder}`.cwd(download.path);
    }
  });

/** Debian drops a version when a security update replaces it. */
async function orCurrentVersion(spec: string, fetch: (spec: string) => Promise<unknown>) {
  await fetch(spec).catch(() => {
    console.error(`  ${spec} is not available, so figures may differ: taking the current version`);
    return fetch(spec.replace(/=.*/, ""));
  });
}
