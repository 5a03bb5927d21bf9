// Fetches pinned packages with the registries' ordinary clients. Each function returns a folder in the cache.
import { $ } from "bun";
import { cached, fingerprint, scratchFolder } from "./cache";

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

/** A conda-forge environment with these packages, such as `kotlin=2.3.20`. */
export const condaPackage = (...specs: string[]) =>
  cached(`conda/${specs.join("+")}`, async (folder) => {
    await $`rmdir ${folder} && micromamba create -qy -p ${folder} --override-channels -c conda-forge ${specs}`.quiet();
  });

/** The files of Debian packages, such as `php-twig=3.5.1-1+deb12u3`, unpacked into one tree. */
export const debianFiles = (...specs: string[]) => cached(`debian/${specs.join("+")}`, unpackDebs(specs, []));

/** The same from Debian 13, for a program that Debian 12 lacks. */
export async function debian13Files(...specs: string[]) {
  const fill = async (folder: string) => unpackDebs(specs, await aptOptions("deb", "trixie"))(folder);
  return cached(`debian13/${specs[0]}-${fingerprint(specs)}`, fill);
}

/** The upstream files of a Debian 12 source package, such as `leveldb=1.23-4`. */
export const debianSource = (spec: string) =>
  cached(`debian-source/${spec}`, async (folder) => {
    const options = await aptOptions("deb-src", "bookworm");
    await using download = await scratchFolder();
    await orCurrentVersion(spec, (wanted) => $`apt-get ${options} source -qqd ${wanted}`.cwd(download.path).quiet());
    const [archive] = new Bun.Glob("*.orig.tar.{gz,xz,bz2}").scanSync({ cwd: download.path, absolute: true });
    await $`tar xf ${archive} -C ${folder} --strip-components=1`;
  });

const unpackDebs = (specs: string[], options: string[]) => async (folder: string) => {
  for (const spec of specs) {
    await using download = await scratchFolder();
    await orCurrentVersion(spec, (wanted) => $`apt-get ${options} download -qq ${wanted}`.cwd(download.path).quiet());
    await $`dpkg -x *.deb ${folder}`.cwd(download.path);
  }
};

/** Points apt at another list on the machine's Debian mirror, without changing the machine's own lists. */
async function aptOptions(type: "deb" | "deb-src", release: string) {
  const optionsFor = (folder: string) =>
    [
      `Etc::SourceList=${folder}/sources.list`,
      "Etc::SourceParts=-",
      `State::Lists=${folder}/lists`,
      `Cache=${folder}`,
    ].flatMap((option) => ["-o", `Dir::${option}`]);
  const lists = await cached(`apt/${type}-${release}`, async (folder) => {
    const [mirror] = (await $`apt-get indextargets --format '$(REPO_URI)' 'Label: Debian'`.text()).split("\n");
    if (!mirror) throw new Error("apt knows no Debian mirror. Run `apt-get update` on a Debian machine.");
    await Bun.write(`${folder}/sources.list`, `${type} ${mirror} ${release} main\n`);
    await $`mkdir -p ${folder}/lists/partial && apt-get ${optionsFor(folder)} update -qq --error-on=any`.quiet();
  });
  return optionsFor(lists);
}

/** Debian drops a version when a security update replaces it. */
async function orCurrentVersion(spec: string, fetch: (spec: string) => Promise<unknown>) {
  await fetch(spec).catch(() => {
    console.error(`  ${spec} is not available, so figures may differ: taking the current version`);
    return fetch(spec.replace(/=.*/, ""));
  });
}
