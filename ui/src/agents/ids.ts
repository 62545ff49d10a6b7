/** The id of the agent whose plugin keeps the Timeline. */
export const COMPANION_AGENT = "dsh";
