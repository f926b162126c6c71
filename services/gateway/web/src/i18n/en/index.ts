import { account } from "./account";
import { conduct } from "./conduct";
import { device } from "./device";
import { entry } from "./entry";
import { codes, reasons } from "./errors";
import { lobby } from "./lobby";
import { programs } from "./programs";
import { records } from "./records";
import { shell } from "./shell";
import { table } from "./table";

/** Every other language has exactly these words. */
export type Words = typeof en;

export const en = {
  reasons,
  codes,
  ...shell,
  ...account,
  ...lobby,
  ...table,
  ...records,
  ...entry,
  ...programs,
  ...conduct,
  ...device,
};
