// The model behind search by meaning: how it stands, and installing it.
import type { ModelStatus, Refusal } from "@/api/bindings";
import { call, callQuietly, refusalOf } from "@/api/desktop";
import { refresh } from "@/api/work.svelte";

const EVERY_MS = 500;

class Model {
  status = $state.raw<ModelStatus>();
  /** Why the last download or removal failed. */
  refusal = $state.raw<Refusal>();
  installing = $state(false);
  #stopped = false;

  get ready(): boolean {
    return this.status?.state === "ready";
  }

  /** Keeps `status` current for as long as the calling component is shown. Without a model, it asks once. */
  follow(): void {
    $effect(() => {
      void this.look();
      const timer = setInterval(() => (this.ready || this.installing) && void this.look(), EVERY_MS);
      return () => {
        clearInterval(timer);
        // It has been seen, and would otherwise stand under every later search.
        this.refusal = undefined;
      };
    });
  }

  async look(): Promise<void> {
    const status = await callQuietly("model_status", null);
    // More can be found now than when the results on screen were asked for.
    if (this.status && !status.work && (this.status.work || this.status.version !== status.version))
      refresh();
    if (JSON.stringify(status) !== JSON.stringify(this.status)) this.status = status;
  }

  async install(): Promise<void> {
    this.installing = true;
    this.#stopped = false;
    await this.#change(callQuietly("install_model", null));
    this.installing = false;
  }

  stop(): Promise<null> {
    this.#stopped = true;
    return callQuietly("cancel_model_install", null);
  }

  remove(): Promise<void> {
    this.#stopped = false;
    return this.#change(call("remove_model", null));
  }

  async #change(work: Promise<null>): Promise<void> {
    this.refusal = undefined;
    try {
      await work;
    } catch (error) {
      if (!this.#stopped) this.refusal = refusalOf(error);
    }
    await this.look();
  }
}

export const model = new Model();

export function megabytes(bytes: number): number {
  return Math.ceil(bytes / 1_000_000);
}
