// The files that usually change with those of a change, and that it leaves untouched.
import { join } from "node:path";
import { readIndex } from "../../read-model/index";
import type { Workspace } from "../../workspace/workspace";
import { describePartner, partnersOf } from "../partners";
import type { Change } from "./change";
import type { Remark, ReviewSection } from "./section";

export async function checkPartners(workspace: Workspace, { files }: Change): Promise<ReviewSection[]> {
  const known = new Set(files.map(({ path }) => path));
  const remarks = readIndex(workspace, (index) =>
    files
      .filter(({ status }) => status === "modified")
      .flatMap(({ path }) =>
        partnersOf(index, path)
          .filter((partner) => !known.has(partner.path) && known.add(partner.path))
          .map((partner): Remark => {
            return {
              heading: describePartner(partner, path),
              file: join(workspace.root, path),
              json: { ...partner, of: path },
            };
          }),
      ),
  );
  return [{ key: "partners", title: "Unchanged files that often change with it", level: "notice", remarks }];
}
