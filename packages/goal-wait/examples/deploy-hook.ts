import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

/** Answers a goal that waits for the event "deployed" when the user types /deployed. */
export default function deployHook(pi: ExtensionAPI): void {
  let waiting: { goalId: string; waitId: string } | undefined;

  pi.events.on("goal:waiting", (payload) => {
    const { goalId, waitId, event } = payload as { goalId: string; waitId: string; event?: string };
    waiting = event === "deployed" ? { goalId, waitId } : undefined;
  });

  pi.registerCommand("deployed", {
    async handler(version) {
      if (waiting) pi.events.emit("goal:wake", { ...waiting, event: "deployed", text: version });
    },
  });
}
