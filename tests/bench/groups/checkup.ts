import { medians, milliseconds } from "../measure.ts";
import { type Group, under } from "../row.ts";

/** The whole process, with nothing worked out beforehand. */
export const checkup: Group = async ({ home, size, runs }) => {
  const { time } = await medians(runs, () => ({ time: milliseconds(() => home.memtend("checkup")) }));
  const target = under(size === "large" ? 5000 : 500);
  return [{ work: "`memtend checkup`, every store", value: time, unit: "ms", target }];
};
